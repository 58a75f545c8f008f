package io.wordmill.engine.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.spec.Compression;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output.Format;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordFormatTest {
  private static final String FORMULA = "(?s)[' ]*[-=+@\t\r\n＝＋－＠].*";

  @Provide
  Arbitrary<Format> textFormats() {
    return Arbitraries.of(Format.Tsv, Format.Csv, Format.Jsonl);
  }

  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.strings()
        .withChars("a1中＝ａ\ufeff\"'\\,; \t\r\n\0\033=+-@")
        .ofMaxLength(6)
        .list()
        .ofMaxSize(8);
  }

  @Property(seed = "1", tries = 300)
  void anyWordIsReadBackAsWritten(
      @ForAll("words") List<String> any, @ForAll long count, @ForAll("textFormats") Format format)
      throws IOException {
    List<String> words =
        any.stream().filter(word -> format != Format.Tsv || !word.contains("\n")).toList();

    assertThat(read(ungrouped(format, null), written(format, words, count)))
        .isEqualTo(words.stream().map(word -> Map.entry(word, count)).toList());
  }

  @Property(seed = "1", tries = 200)
  void aJsonParserGetsEveryWordUnchanged(@ForAll("words") List<String> words) throws IOException {
    List<JsonNode> parsed = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (String line : written(Format.Jsonl, words, 5_000_000_000L).lines().toList()) {
      parsed.add(json.readTree(line));
    }

    assertThat(parsed).extracting(it -> it.get("word").textValue()).isEqualTo(words);
    assertThat(parsed).allMatch(it -> it.get("count").longValue() == 5_000_000_000L);
  }

  @Property(seed = "1", tries = 200)
  void aCsvParserGetsEveryWordUnchangedButForTheGuard(@ForAll("words") List<String> words)
      throws IOException {
    MappingIterator<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .readValues(written(Format.Csv, words, 7));

    assertThat(rows.readAll())
        .isEqualTo(
            words.stream()
                .map(
                    word -> Map.of("word", word.matches(FORMULA) ? "'" + word : word, "count", "7"))
                .toList());
  }

  @Test
  void csvGuardsFormulasAndQuotesWhereASpreadsheetMayCut() {
    assertThat(written(Format.Csv, List.of("=1+1", "'=1", "'tis", "a;=1", "a-b", ""), 2))
        .isEqualTo(
            """
            word,count
            "'=1+1",2
            "''=1",2
            'tis,2
            "a;=1",2
            a-b,2
            "",2
            """);
  }

  @Test
  void aWordLongerThanTheBufferIsReadBack() throws IOException {
    String word = "a\"\n".repeat(50_000);

    assertThat(read(ungrouped(Format.Csv, null), written(Format.Csv, List.of(word, "b"), 1)))
        .containsExactly(Map.entry(word, 1L), Map.entry("b", 1L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\t1\nb\n", "a\t1\nb\t0.5\n", "a\t1\nb\t\n", "a\t1\nb\t12"})
  void aDamagedRecordIsNamed(String text) {
    assertThatThrownBy(() -> read(ungrouped(Format.Tsv, null), text))
        .isInstanceOf(JobException.class)
        .hasMessageStartingWith("part: record 2 is");
  }

  @Test
  void countsAreNotGuessedAfterAnEmptySeparator() {
    assertThatThrownBy(() -> read(ungrouped(Format.Tsv, ""), "a112\n"))
        .hasMessageContaining("separator");
  }

  /** Gives each record exactly the room that the format asks for. */
  private static String written(Format name, List<String> words, long count) {
    RecordFormat format = ungrouped(name, null);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    text.writeBytes(format.header());
    for (String word : words) {
      byte[] bytes = word.getBytes(UTF_8);
      byte[] room = new byte[1 + format.maxLength(bytes.length)];
      byte[] reused = Arrays.copyOf(bytes, bytes.length + 3);
      Arrays.fill(reused, bytes.length, reused.length, (byte) '=');
      text.write(room, 1, format.write(reused, bytes.length, count, room, 1) - 1);
    }
    return text.toString(UTF_8);
  }

  private static List<Map.Entry<String, Long>> read(RecordFormat format, String text)
      throws IOException {
    List<Map.Entry<String, Long>> entries = new ArrayList<>();
    try (var reader =
        new RecordReader(format, new ByteArrayInputStream(text.getBytes(UTF_8)), "part")) {
      for (WordCount entry = reader.next(); entry != null; entry = reader.next()) {
        entries.add(Map.entry(new String(entry.word(), UTF_8), entry.count()));
      }
    }
    return entries;
  }

  private static RecordFormat ungrouped(Format format, @Nullable String separator) {
    return new PartFormat(format, Compression.None, separator, false, false, ColumnarFormat.NONE)
        .text();
  }
}
