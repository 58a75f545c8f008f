package io.wordmill.formats.parquet;

import static io.wordmill.formats.Jobs.column;
import static org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_1_0;
import static org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_2_0;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.formats.Jobs;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Sizing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFormatTest {
  static final Jobs PARQUET = new Jobs(ParquetFormat::create);

  static final String CHATS =
      """
      optional binary title (STRING);
      required int64 id;
      required boolean even;
      optional group messages (LIST) { repeated group list { optional group element {
        optional binary role (STRING);
        optional group parts (LIST) { repeated group list { optional binary element (STRING); } }
      } } }
      """;

  static final List<String> CODECS = List.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW");

  @TempDir Path directory;

  /** Makes random rows of {@link #CHATS}, and counts them naively. */
  static final class Chats {
    final Map<String, Long> titles = new TreeMap<>();
    final Map<String, Long> ids = new TreeMap<>();
    final Map<String, Long> evenPartsByRole = new TreeMap<>();
    private final Random random;

    Chats(long seed) {
      random = new Random(seed);
    }

    void fill(Group row) {
      long id = random.nextLong() >> random.nextInt(Long.SIZE);
      row.append("id", id).append("even", id % 2 == 0);
      Jobs.expect(ids, null, Long.toString(id));
      if (random.nextInt(5) > 0) {
        String title = text();
        row.append("title", title);
        Jobs.expect(titles, null, title);
      }
      if (random.nextInt(5) > 0) {
        Group messages = row.addGroup("messages");
        for (int i = random.nextInt(4); i > 0; i--) {
          Group entry = messages.addGroup("list");
          if (random.nextInt(8) > 0) {
            fillMessage(entry.addGroup("element"), id % 2 == 0);
          }
        }
      }
    }

    private void fillMessage(Group message, boolean isCounted) {
      String role = List.of("user", "bot", "").get(random.nextInt(3));
      if (!role.isEmpty()) {
        message.append("role", role);
      }
      Group parts = message.addGroup("parts");
      for (int i = random.nextInt(3); i > 0; i--) {
        Group entry = parts.addGroup("list");
        if (random.nextInt(8) > 0) {
          String part = text();
          entry.append("element", part);
          Jobs.expect(evenPartsByRole, role, isCounted ? part : "");
        }
      }
    }

    private String text() {
      return Jobs.randomText(random, 8, "a", "bé", "字", " ", "\n");
    }
  }

  @Test
  void everyEncodingAndCodecGivesTheNaiveCountsAtAnySplitSize() throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      int kind = seed;
      Random random = new Random(seed);
      Chats chats = new Chats(seed);
      Path file =
          Reference.write(
              directory.resolve("a.parquet"),
              CHATS,
              options ->
                  options
                      .withWriterVersion(kind % 2 == 0 ? PARQUET_1_0 : PARQUET_2_0)
                      .withDictionaryEncoding(kind % 4 < 2)
                      .withCompressionCodec(CompressionCodecName.valueOf(CODECS.get(kind % 5)))
                      .withDictionaryPageSize(2000)
                      .withPageRowCountLimit(1 + random.nextInt(300))
                      .withRowGroupRowCountLimit(50 + random.nextInt(500)),
              random.nextInt(800),
              chats::fill);
      CountSpec spec =
          column(file, "title").with(Sizing.SPLIT_SIZE, 1 + Files.size(file) / (1 + seed));
      CountSpec nested =
          spec.with(Input.COLUMN, ".messages[].parts[]")
              .with(Input.WHERE, List.of("even=true"))
              .with(Input.GROUP_BY, "messages.role");

      assertThat(PARQUET.counts(spec)).as("seed " + seed).isEqualTo(chats.titles);
      assertThat(PARQUET.counts(spec.with(Input.COLUMN, "2")))
          .as("seed " + seed)
          .isEqualTo(chats.ids);
      assertThat(PARQUET.counts(nested)).as("seed " + seed).isEqualTo(chats.evenPartsByRole);
    }
  }

  @Test
  void valuesOfOtherTypesAreWrittenAsPeopleWriteThem() throws IOException {
    String columns =
        """
        required int32 unsigned (INTEGER(32, false)); required int32 day (DATE);
        required int64 at (TIMESTAMP(MILLIS, true)); required int64 clock (TIME(MICROS, false));
        required int96 spark; required int32 price (DECIMAL(5, 2));
        required fixed_len_byte_array(2) debt (DECIMAL(4, 1)); required fixed_len_byte_array(16) key (UUID);
        required float share; required double score;
        """;
    Map<String, String> expected =
        Map.of(
            "unsigned", "4294967295",
            "day", "2027-01-02",
            "at", "1969-12-31T23:59:59.5Z",
            "clock", "00:01:00",
            "spark", "1970-01-02T00:00:01",
            "price", "12.50",
            "debt", "-0.2",
            "key", "00112233-4455-6677-8899-aabbccddeeff",
            "share", "0.1",
            "score", "-2.5");
    for (int kind = 0; kind < 3; kind++) {
      int chosen = kind;
      Path file =
          Reference.write(
              directory.resolve("a.parquet"),
              columns,
              options ->
                  options
                      .withDictionaryEncoding(chosen == 0)
                      .withWriterVersion(chosen == 2 ? PARQUET_2_0 : PARQUET_1_0)
                      .withByteStreamSplitEncoding(chosen == 2),
              9,
              row ->
                  row.append("unsigned", -1)
                      .append("day", 20_820)
                      .append("at", -500L)
                      .append("clock", 60_000_000L)
                      .append("spark", new NanoTime(2_440_589, 1_000_000_000))
                      .append("price", 1250)
                      .append("debt", hex("fffe"))
                      .append("key", hex("00112233445566778899aabbccddeeff"))
                      .append("share", 0.1f)
                      .append("score", -2.5));
      for (Map.Entry<String, String> each : expected.entrySet()) {
        assertThat(PARQUET.counts(column(file, each.getKey())))
            .isEqualTo(Map.of(each.getValue(), 9L));
      }
    }
  }

  @Test
  void columnsAreNamedWithoutTheWrappersOfListsAndMaps() throws IOException {
    String columns =
        CHATS
            + """
            optional group old (LIST) { repeated group array { required binary name; } }
            optional group tags (MAP) { repeated group key_value { required binary key; optional binary value; } }
            repeated binary bare;
            """;
    Path file = Reference.write(directory.resolve("a.parquet"), columns, _ -> {}, 0, _ -> {});
    String names =
        "title, id, even, messages.role, messages.parts, old.name, tags.key, tags.value, bare";

    assertThat(PARQUET.failure(column(file, null)))
        .hasMessageContaining("--column")
        .hasMessageEndingWith(names);
    assertThat(PARQUET.failure(column(file, "tilte")))
        .hasMessageContaining("no column tilte")
        .hasMessageEndingWith(names);
    assertThat(PARQUET.counts(column(file, "TITLE"))).isEmpty();
  }

  @Test
  void aFieldThatOneShardLacksIsEmptyThere() throws IOException {
    Reference.write(
        directory.resolve("old.parquet"),
        "required binary text;",
        _ -> {},
        1,
        row -> row.append("text", "a"));
    Reference.write(
        directory.resolve("new.parquet"),
        "required binary lang; required binary text;",
        _ -> {},
        1,
        row -> row.append("text", "b").append("lang", "en"));
    CountSpec spec = column(directory, "text");

    assertThat(PARQUET.counts(spec.with(Input.GROUP_BY, "lang")))
        .isEqualTo(Map.of("\ta", 1L, "en\tb", 1L));
    assertThat(PARQUET.failure(spec.with(Input.GROUP_BY, "lnag")))
        .hasMessageContainingAll("lnag", "lang, text");
  }

  @Test
  void aFileThatWasCompressedAsAWholeIsReadFromMemory() throws IOException {
    Chats chats = new Chats(1);
    Path file =
        Reference.write(directory.resolve("a.parquet"), CHATS, _ -> {}, 60_000, chats::fill);
    Path compressed = Jobs.write(directory.resolve("a.parquet.zst"), Files.readAllBytes(file));

    assertThat(Files.size(file)).isGreaterThan(1 << 20);
    assertThat(PARQUET.counts(column(compressed, "title"))).isEqualTo(chats.titles);
  }

  private static Binary hex(String digits) {
    return Binary.fromConstantByteArray(HexFormat.of().parseHex(digits));
  }
}
