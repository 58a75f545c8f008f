package io.wordmill.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.wordmill.engine.output.ColumnarFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Writes counts as a Parquet file. It holds one row group, compressed, and the footer. */
final class ParquetWriter implements ColumnarFormat.Writer {
  private static final long LEAST_GROUP_BYTES = 1 << 20;
  private static final long MOST_GROUP_BYTES = 32 << 20;

  private final OutputStream out;
  private final long groupBytes;
  private final ColumnWriter groups;
  private final ColumnWriter words;
  private final ColumnWriter counts;
  private final List<ColumnWriter> columns;
  private final List<RowGroup> written = new ArrayList<>();
  private long position;
  private long rowsInGroup;
  private boolean isClosed;

  ParquetWriter(OutputStream out, boolean isGrouped, CompressionCodec codec, long budgetBytes)
      throws IOException {
    this.out = out;
    this.groupBytes = Math.clamp(budgetBytes / 4, LEAST_GROUP_BYTES, MOST_GROUP_BYTES);
    this.groups = new ColumnWriter(ParquetCounts.GROUP, Type.BYTE_ARRAY, codec);
    this.words = new ColumnWriter(ParquetCounts.WORD, Type.BYTE_ARRAY, codec);
    this.counts = new ColumnWriter(ParquetCounts.COUNT, Type.INT64, codec);
    this.columns = isGrouped ? List.of(groups, words, counts) : List.of(words, counts);
    out.write(Footer.MAGIC.getBytes(US_ASCII));
    position = Footer.MAGIC.length();
  }

  @Override
  public void add(ColumnarFormat.Row row) throws IOException {
    byte[] group = row.group();
    if (group != null) {
      groups.add(group);
    }
    words.add(row.word());
    counts.add(row.count());
    rowsInGroup++;
    if (groups.storedBytes() + words.storedBytes() + counts.storedBytes() >= groupBytes) {
      writeGroup();
    }
  }

  private void writeGroup() throws IOException {
    List<ColumnChunk> chunks = new ArrayList<>();
    long bytes = 0;
    for (ColumnWriter column : columns) {
      ColumnMetaData chunk = column.writeTo(out, position, rowsInGroup);
      chunks.add(new ColumnChunk(0).setMeta_data(chunk));
      position += chunk.getTotal_compressed_size();
      bytes += chunk.getTotal_uncompressed_size();
    }
    written.add(new RowGroup(chunks, bytes, rowsInGroup));
    rowsInGroup = 0;
  }

  @Override
  public void close() throws IOException {
    if (isClosed) {
      return;
    }
    isClosed = true;
    try (out) {
      if (rowsInGroup > 0) {
        writeGroup();
      }
      List<SchemaElement> schema = new ArrayList<>();
      schema.add(new SchemaElement("counts").setNum_children(columns.size()));
      columns.forEach(column -> schema.add(column.element()));
      long rows = written.stream().mapToLong(RowGroup::getNum_rows).sum();
      ByteArrayOutputStream footer = new ByteArrayOutputStream();
      Util.writeFileMetaData(
          new FileMetaData(1, schema, rows, written).setCreated_by("wordmill"), footer);
      footer.writeTo(out);
      out.write(
          ByteBuffer.allocate(Integer.BYTES).order(LITTLE_ENDIAN).putInt(footer.size()).array());
      out.write(Footer.MAGIC.getBytes(US_ASCII));
    }
  }
}
