package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;
import static io.wordmill.formats.parquet.UnreadableFile.required;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.wordmill.engine.base.Bytes;
import io.wordmill.formats.ColumnNames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * What a reader keeps of a file's footer.
 *
 * @param names of all the file's columns
 * @param columns those that were asked for and exist
 * @param positions where each of these was among those asked for
 */
record Footer(
    List<String> names, List<Column> columns, List<Integer> positions, List<Group> groups) {
  static final String MAGIC = "PAR1";
  static final int MAX_BYTES = 64 << 20;

  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();

  /** About how much larger a footer is as objects. */
  private static final int PARSED_RATIO = 12;

  /**
   * A row group that has rows.
   *
   * @param start decides which range of the file reads it
   * @param chunks one for each column that is read
   */
  record Group(long start, long firstRow, long rows, List<Chunk> chunks) {}

  /** The pages of one column in one row group. */
  record Chunk(long start, long length, long values, CompressionCodec codec) {}

  /** {@code choose} gives the indexes of the columns to read, of which the first must exist. */
  static Footer read(StoredFile file, Buffers memory, Function<ColumnNames, List<Integer>> choose)
      throws IOException {
    try {
      int length = footerLength(file);
      long start = file.length() - TAIL_BYTES - length;
      memory.change((long) PARSED_RATIO * length);
      ByteArrayInputStream bytes = new ByteArrayInputStream(file.read(start, length));
      FileMetaData metadata = Thrift.read(new FileMetaData(), bytes, length, "its footer");
      List<Column> columns = Schema.columnsOf(required(metadata.getSchema()));
      List<String> names = columns.stream().map(Column::name).toList();
      List<Integer> indexes = choose.apply(new ColumnNames(file.path(), "Parquet", names));
      List<Integer> positions =
          IntStream.range(0, indexes.size())
              .filter(i -> indexes.get(i) != ColumnNames.MISSING)
              .boxed()
              .toList();
      List<Column> chosen = positions.stream().map(i -> columns.get(indexes.get(i))).toList();
      List<Group> groups = groupsOf(metadata, columns.size(), chosen, start);
      memory.change((long) -PARSED_RATIO * length);
      return new Footer(names, chosen, positions, groups);
    } catch (UnreadableFile refusal) {
      throw refusal.at(file.path());
    }
  }

  private static int footerLength(StoredFile file) throws IOException {
    long room = file.length() - MAGIC.length() - TAIL_BYTES;
    damagedUnless(room > 0, "it is too short to be Parquet");
    byte[] tail = file.read(file.length() - TAIL_BYTES, TAIL_BYTES);
    String magic = new String(tail, Integer.BYTES, MAGIC.length(), US_ASCII);
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw UnreadableFile.unsupported("encryption");
    }
    damagedUnless(magic.equals(MAGIC), "it does not end as Parquet does");
    int length = Bytes.getInt(tail, 0);
    damagedUnless(length > 0 && length <= room, "its footer does not fit in it");
    if (length > MAX_BYTES) {
      throw UnreadableFile.pastLimit(
          "a footer", (MAX_BYTES >> 20) + " MiB", "write it again with fewer row groups");
    }
    return length;
  }

  private static List<Group> groupsOf(
      FileMetaData metadata, int columns, List<Column> chosen, long dataEnd) {
    List<Group> groups = new ArrayList<>();
    long rows = 0;
    for (RowGroup group : required(metadata.getRow_groups())) {
      damagedUnless(group.getNum_rows() >= 0, "a row group has a negative size");
      damagedUnless(group.getColumnsSize() == columns, "a row group does not fit the schema");
      if (group.getNum_rows() > 0) {
        List<Chunk> chunks = new ArrayList<>();
        for (Column column : chosen) {
          chunks.add(chunkOf(required(group.getColumns()).get(column.index()), column, dataEnd));
        }
        groups.add(new Group(chunks.getFirst().start(), rows, group.getNum_rows(), chunks));
      }
      rows += group.getNum_rows();
    }
    // Some old writers left the total at zero.
    damagedUnless(
        rows == metadata.getNum_rows() || metadata.getNum_rows() == 0,
        "its row groups do not add up to its rows");
    return groups;
  }

  private static Chunk chunkOf(ColumnChunk chunk, Column column, long dataEnd) {
    if (chunk.isSetCrypto_metadata()) {
      throw UnreadableFile.unsupported("encryption");
    }
    if (chunk.getFile_path() != null && !chunk.getFile_path().isEmpty()) {
      throw UnreadableFile.unsupported("columns in other files");
    }
    ColumnMetaData metadata = required(chunk.getMeta_data());
    damagedUnless(metadata.getType() == column.type(), "a row group does not fit the schema");
    // Writers without a dictionary may say that it is at zero.
    long dictionary = metadata.getDictionary_page_offset();
    long data = metadata.getData_page_offset();
    long start = dictionary > 0 ? Math.min(dictionary, data) : data;
    long length = metadata.getTotal_compressed_size();
    damagedUnless(
        start >= MAGIC.length() && length > 0 && length <= dataEnd - start,
        "a column lies outside of it");
    return new Chunk(start, length, metadata.getNum_values(), required(metadata.getCodec()));
  }
}
