package io.wordmill.formats.parquet;

import io.wordmill.engine.base.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Gathers one row group of a column without nulls, as PLAIN pages with checksums. */
final class ColumnWriter {
  private static final int PAGE_BYTES = 128 << 10;

  private final String name;
  private final Type type;
  private final CompressionCodec codec;

  /** Each finished page's header and body. */
  private final List<byte[]> stored = new ArrayList<>();

  private long storedBytes;
  private long plainBytes;
  private byte[] page = new byte[0];
  private int length;
  private int values;

  ColumnWriter(String name, Type type, CompressionCodec codec) {
    this.name = name;
    this.type = type;
    this.codec = codec;
  }

  SchemaElement element() {
    SchemaElement element =
        new SchemaElement(name).setType(type).setRepetition_type(FieldRepetitionType.REQUIRED);
    return type == Type.BYTE_ARRAY
        ? element
            .setConverted_type(ConvertedType.UTF8)
            .setLogicalType(LogicalType.STRING(new StringType()))
        : element;
  }

  void add(byte[] text) throws IOException {
    int at = append(Integer.BYTES + text.length);
    Bytes.putInt(page, at, text.length);
    System.arraycopy(text, 0, page, at + Integer.BYTES, text.length);
  }

  void add(long number) throws IOException {
    int at = append(Long.BYTES);
    Bytes.putLong(page, at, number);
  }

  long storedBytes() {
    return storedBytes;
  }

  /** Writes the row group's pages, which begin at this position of the file, and starts over. */
  ColumnMetaData writeTo(OutputStream out, long position, long rows) throws IOException {
    endPage();
    for (byte[] bytes : stored) {
      out.write(bytes);
    }
    ColumnMetaData metadata =
        new ColumnMetaData(
            type,
            List.of(Encoding.PLAIN),
            List.of(name),
            codec,
            rows,
            plainBytes,
            storedBytes,
            position);
    stored.clear();
    storedBytes = 0;
    plainBytes = 0;
    return metadata;
  }

  /** Makes room for a value, and returns its index in the page. */
  private int append(int bytes) throws IOException {
    if (length + bytes > page.length) {
      endPage();
      if (page.length != Math.max(bytes, PAGE_BYTES)) {
        page = new byte[Math.max(bytes, PAGE_BYTES)];
      }
    }
    values++;
    length += bytes;
    return length - bytes;
  }

  private void endPage() throws IOException {
    if (values == 0) {
      return;
    }
    byte[] body = PageCodecs.compress(codec, Arrays.copyOf(page, length));
    CRC32 crc = new CRC32();
    crc.update(body);
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, length, body.length)
            .setCrc((int) crc.getValue())
            .setData_page_header(
                new DataPageHeader(values, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
        header);
    stored.add(header.toByteArray());
    stored.add(body);
    storedBytes += header.size() + body.length;
    plainBytes += header.size() + length;
    length = 0;
    values = 0;
  }
}
