package io.wordmill.formats.parquet;

import static io.wordmill.formats.Jobs.column;
import static io.wordmill.formats.parquet.ParquetFormatTest.CHATS;
import static io.wordmill.formats.parquet.ParquetFormatTest.PARQUET;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_1_0;
import static org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_2_0;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.formats.Jobs;
import io.wordmill.formats.parquet.ParquetFormatTest.Chats;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Sizing;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedParquetTest {
  @TempDir Path directory;

  @Test
  void damageNeverGivesAnUnexplainedFailure() throws IOException {
    int refused = 0;
    for (int kind = 0; kind < 8; kind++) {
      int chosen = kind;
      // Without checksums, damage reaches the decoders.
      Reference.write(
          file(),
          CHATS,
          options ->
              options
                  .withWriterVersion(chosen % 2 == 0 ? PARQUET_1_0 : PARQUET_2_0)
                  .withDictionaryEncoding(chosen % 4 < 2)
                  .withCompressionCodec(
                      CompressionCodecName.valueOf(
                          ParquetFormatTest.CODECS.get(Math.max(chosen - 3, 0))))
                  .withPageWriteChecksumEnabled(false)
                  .withStatisticsEnabled(false),
          40,
          new Chats(kind)::fill);
      byte[] sound = Files.readAllBytes(file());
      CountSpec spec =
          column(file(), "messages.parts")
              .with(Input.WHERE, List.of("id!=0", "even!=x", "title!=x", "messages.role!=x"));
      for (int seed = 0; seed < Integer.getInteger("fuzz.rounds", 80); seed++) {
        Files.write(file(), Jobs.mutated(sound, new Random(31L * seed + kind)));
        try {
          PARQUET.run(spec);
        } catch (JobException e) {
          assertThat(e.getMessage()).containsAnyOf("a.parquet", "none of the");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  @Test
  void aCutFileFails() throws IOException {
    byte[] sound = Files.readAllBytes(numberedRows());
    for (int length : List.of(0, 3, 12, sound.length / 2, sound.length - 1)) {
      Files.write(file(), Arrays.copyOf(sound, length));

      assertThat(PARQUET.failure(column(file(), "text")))
          .hasMessageContaining("a.parquet is cut short");
    }
  }

  @Test
  void theFirstPageThatFailsItsChecksumIsNamedAtAnySplitSizeAndNeverSkipped() throws IOException {
    String bytes = Files.readString(numberedRows(), ISO_8859_1);
    Files.writeString(
        file(), bytes.replace("row-250.", "row-250!").replace("row-750.", "row-750!"), ISO_8859_1);

    for (long splitSize : List.of(100L, 5000L, 1L << 20)) {
      CountSpec spec =
          column(file(), "text")
              .with(Sizing.SPLIT_SIZE, splitSize)
              .with(Input.ON_MALFORMED, Input.OnMalformed.Skip);

      assertThat(PARQUET.failure(spec))
          .hasMessageContainingAll("row 201 of", "a.parquet", "checksum");
    }
  }

  @Test
  void aValueThatIsNotUtf8IsNamedByItsRowOrSkipped() throws IOException {
    AtomicInteger rows = new AtomicInteger();
    Reference.write(
        file(),
        "required binary text;",
        _ -> {},
        3,
        row ->
            row.append(
                "text",
                Binary.fromConstantByteArray(
                    new byte[] {(byte) (rows.incrementAndGet() == 2 ? 0xff : 'a')})));

    assertThat(PARQUET.failure(column(file(), "text")))
        .hasMessageContainingAll("row 2 of", "UTF-8");
    Jobs.Result result =
        PARQUET.run(column(file(), "text").with(Input.ON_MALFORMED, Input.OnMalformed.Skip));
    assertThat(result.counts()).isEqualTo(Map.of("a", 2L));
    assertThat(result.counters().get(Counter.SKIPPED_RECORDS)).isOne();
  }

  @Test
  void aPageThatDeclaresAHugeSizeIsRefusedBeforeItIsAllocated() throws IOException {
    Reference.write(
        file(),
        CHATS,
        options ->
            options.withCompressionCodec(CompressionCodecName.SNAPPY).withDictionaryEncoding(false),
        100,
        new Chats(0)::fill);
    byte[] bytes = Files.readAllBytes(file());
    PageHeader header = Util.readPageHeader(new ByteArrayInputStream(bytes, 4, bytes.length));
    header.unsetCrc();
    for (Map.Entry<Integer, String> size :
        Map.of(Integer.MAX_VALUE, "limit of 1 GiB", 1 << 29, "memory budget").entrySet()) {
      ByteArrayOutputStream changed = new ByteArrayOutputStream();
      Util.writePageHeader(
          header.setCompressed_page_size(10).setUncompressed_page_size(size.getKey()), changed);
      System.arraycopy(changed.toByteArray(), 0, bytes, 4, changed.size());

      assertThat(PARQUET.failure(column(Files.write(file(), bytes), "title")))
          .hasMessageContainingAll("a.parquet", size.getValue());
    }
  }

  @Test
  void aHugeFooterIsRefusedBeforeItIsRead() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(file().toFile(), "rw")) {
      sparse.seek(2L * Footer.MAX_BYTES);
      sparse.write(
          ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(Footer.MAX_BYTES + 1).array());
      sparse.writeBytes(Footer.MAGIC);
    }

    assertThat(PARQUET.failure(column(file(), "text")))
        .hasMessageContaining("a footer past the limit of 64 MiB");
  }

  @Test
  void deepNestingIsRefusedInTheSchemaAndInUnknownFields() throws IOException {
    String deep =
        "required group g {".repeat(Schema.MAX_DEPTH)
            + "required binary text;"
            + "}".repeat(Schema.MAX_DEPTH);
    Reference.write(file(), deep, _ -> {}, 0, _ -> {});
    assertThat(PARQUET.failure(column(file(), "1"))).hasMessageContaining("nesting past the limit");

    // Each byte opens a structure in a field that no version of Parquet has.
    byte[] footer = new byte[500_000];
    Arrays.fill(footer, (byte) 0xfc);
    byte[] magic = Footer.MAGIC.getBytes(ISO_8859_1);
    Files.write(
        file(),
        ByteBuffer.allocate(footer.length + 12)
            .order(LITTLE_ENDIAN)
            .put(magic)
            .put(footer)
            .putInt(footer.length)
            .put(magic)
            .array());
    assertThat(PARQUET.failure(column(file(), "1")))
        .hasMessageContaining("its footer cannot be parsed");
  }

  private Path numberedRows() throws IOException {
    AtomicInteger rows = new AtomicInteger();
    return Reference.write(
        file(),
        "required binary text (STRING);",
        options -> options.withDictionaryEncoding(false).withRowGroupRowCountLimit(100),
        1000,
        row -> row.append("text", "row-" + rows.incrementAndGet() + "."));
  }

  private Path file() {
    return directory.resolve("a.parquet");
  }
}
