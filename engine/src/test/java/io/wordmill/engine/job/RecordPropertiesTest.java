package io.wordmill.engine.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.wordmill.engine.job.NaiveRecords.Row;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Json;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random records under random options give the naive counter's counts, however they are cut. */
class RecordPropertiesTest {
  private static final int ROUNDS = 100;
  private static final List<String> WORDS =
      List.of(
          "a",
          "A",
          "b",
          "the",
          "The",
          "É",
          "é",
          "500",
          "Supercalifragilistic".repeat(4),
          "supercalifragilistic");
  private static final List<String> TESTS =
      List.of("=a", "!=a", "=", "!=", "~^[Aa]", "!~b$", "~^$", "~x*", "~(5)?a", "!~É");
  private static final List<String> GROUPINGS = List.of("", "~[A-Z]", "~a(.)");

  private final Random random = new Random(15);
  @TempDir Path directory;

  @Test
  void textRecordsAndTheirColumns() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      RecordJob job = jobWithRandomOptions(List.of("", "1", "3", "@file"));
      Input.Unit unit = pick(List.of(Input.Unit.values()));
      String column = unit == Input.Unit.Line && random.nextBoolean() ? "2" : null;
      String separator = column != null && random.nextBoolean() ? pick(List.of(",", ", ")) : null;
      job.with(Input.RECORD, unit)
          .with(Input.COLUMN, column)
          .with(Input.COLUMN_SEPARATOR, separator);
      List<Row> rows = new ArrayList<>();
      for (String name : List.of("a.txt", "b" + pick(List.of(".txt", ".gz")))) {
        // The first line has every column, or the job would fail.
        String text =
            "a, b, a\n" + text(400, " ", " ", "\t", ", ", "\n", "\r\n", "\r", "\n\n", "\n \r\n");
        job.file(name, text);
        for (String record : records(text, unit)) {
          rows.add(textRow(record, job.path(name), column, separator));
        }
      }
      assertNaive(job, rows);
    }
  }

  @Test
  void jsonInEveryLayout() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      RecordJob job =
          jobWithRandomOptions(List.of("", "meta.lang", ".tags[]"))
              .with(
                  Input.JSON_FIELD,
                  pick(List.of("doc.text", ".doc.text", ".[\"doc\"].\"text\"[]")));
      List<Row> rows = new ArrayList<>();
      List<Object> records = new ArrayList<>();
      for (int record = 0; record < 40; record++) {
        Map<String, List<String>> fields = new HashMap<>();
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("other", List.of("]},[\"\\", Map.of("doc", 1)));
        for (String field : List.of("", "meta.lang", ".tags[]")) {
          if (record == 0 || random.nextInt(5) > 0) {
            addValues(field, record == 0 ? 1 : random.nextInt(3), fields, object);
          }
        }
        rows.add(new Row(fields));
        records.add(object);
      }
      assertNaive(job.file("a.json", layOut(records)), rows);
    }
  }

  /** Whatever is made of damaged JSON, it is the same for every cut, and is never a crash. */
  @Test
  void damagedJsonGivesTheSameCountsOrErrorHoweverItIsCut() throws IOException {
    int failures = 0;
    for (int round = 0; round < ROUNDS; round++) {
      List<Object> records = new ArrayList<>();
      for (int record = 0; record < 60; record++) {
        records.add(Map.of("text", List.of(text(4, " ", "\n"), Map.of("text", 1)), "id", record));
      }
      byte[] json = layOut(records).getBytes(UTF_8);
      byte[] damage = "{}[]\",:\\\n\r \u00ff\u00c31u".getBytes(ISO_8859_1);
      for (int i = 1 + random.nextInt(8); i > 0; i--) {
        json[random.nextInt(json.length)] = damage[random.nextInt(damage.length)];
      }
      RecordJob job =
          new RecordJob(directory)
              .file("a.json", json)
              .with(Input.JSON_FIELD, "text")
              .with(Input.WHERE, List.of("id!=3"))
              .with(Input.ON_MALFORMED, pick(List.of(Input.OnMalformed.values())));
      Object whole = outcome(job, null, 1);
      failures += whole instanceof String ? 1 : 0;
      assertThat(outcome(job, 20L + random.nextInt(300), 3)).as("round " + round).isEqualTo(whole);
    }
    assertThat(failures).isBetween(ROUNDS / 4, ROUNDS * 9 / 10);
  }

  private static Object outcome(RecordJob job, Long splitSize, int threads) throws IOException {
    try {
      return job.run(splitSize, threads);
    } catch (JobException e) {
      return e.getMessage();
    }
  }

  private void assertNaive(RecordJob job, List<Row> rows) throws IOException {
    if (job.spec.get(Tokenizer.TYPE) == Tokenizer.Type.Whole && !job.spec.isSet(Input.RECORD)) {
      job.with(Tokenizer.NGRAMS, 1);
    }
    RecordJob.Result result =
        random.nextInt(20) == 0
            ? job.runAsCluster(900)
            : job.run(1L + random.nextInt(600), 1 + random.nextInt(3));
    assertThat(result.counts())
        .as(Json.write(job.spec))
        .isEqualTo(NaiveRecords.count(job.spec, rows));
  }

  private RecordJob jobWithRandomOptions(List<String> fields) throws IOException {
    Tokenizer.Type type =
        pick(
            Stream.of(Tokenizer.Type.values())
                .filter(each -> each != Tokenizer.Type.Mapper)
                .toList());
    Path stopWords = Files.write(directory.resolve("stop"), NaiveRecords.STOP_WORDS);
    String groupBy = random.nextBoolean() ? pick(fields) + pick(GROUPINGS) : "";
    return new RecordJob(directory)
        .with(Tokenizer.TYPE, type)
        .with(Tokenizer.PATTERN, type == Tokenizer.Type.Regex ? "[a-z]+" : null)
        .with(Tokenizer.DELIMITER, type == Tokenizer.Type.Delimited ? " " : null)
        .with(Tokenizer.LOWERCASE, random.nextBoolean())
        .with(Tokenizer.STOP_WORDS, random.nextInt(3) == 0 ? stopWords.toString() : null)
        .with(Tokenizer.NGRAMS, pick(List.of(1, 1, 1, 2, 3, Limits.NGRAMS)))
        .with(Tokenizer.ONCE_PER_RECORD, random.nextBoolean())
        .with(Input.ON_MALFORMED, pick(List.of(Input.OnMalformed.values())))
        .with(Input.GROUP_BY, groupBy.isEmpty() ? null : groupBy)
        .with(
            Input.WHERE,
            Stream.generate(() -> pick(fields) + pick(TESTS))
                .limit(random.nextInt(5) / 2)
                .toList());
  }

  private static List<String> records(String text, Input.Unit unit) {
    return switch (unit) {
      case Line -> text.lines().toList();
      case File -> List.of(text);
      case Paragraph ->
          Pattern.compile("(?:[ \\t]*+[^ \\t\\r\\n][^\\r\\n]*+(?:\\R|\\z))++")
              .matcher(text)
              .results()
              .map(match -> match.group().replaceFirst("\\R\\z", ""))
              .toList();
    };
  }

  private static Row textRow(String record, Path file, String column, String separator) {
    String[] columns =
        separator == null ? record.strip().split("\\s+", -1) : record.split(separator, -1);
    Map<String, List<String>> fields = new HashMap<>();
    fields.put("@file", List.of(file.toString()));
    for (int i = 0; i < columns.length; i++) {
      fields.put(String.valueOf(i + 1), List.of(columns[i]));
    }
    fields.put("", column == null ? List.of(record) : fields.get(column));
    fields.values().removeIf(values -> values == null);
    return new Row(fields);
  }

  private void addValues(
      String field, int count, Map<String, List<String>> fields, Map<String, Object> object) {
    List<String> values =
        Stream.generate(() -> field.isEmpty() ? text(20, " ", " ", "\n", "\" ") : pick(WORDS))
            .limit(count)
            .toList();
    fields.put(field, values);
    Object value = count == 1 && random.nextBoolean() ? values.getFirst() : values;
    switch (field) {
      case "" -> object.put("doc", Map.of("text", value));
      case ".tags[]" -> object.put("tags", value);
      default -> object.put(field, value);
    }
  }

  private String layOut(List<Object> records) throws IOException {
    ObjectWriter writer = new ObjectMapper().writer();
    writer = random.nextBoolean() ? writer.withDefaultPrettyPrinter() : writer;
    if (random.nextBoolean()) {
      return writer.writeValueAsString(records);
    }
    StringBuilder json = new StringBuilder();
    for (Object record : records) {
      json.append(writer.writeValueAsString(record)).append(pick(List.of("\n", "\r\n", " \n\n ")));
    }
    return json.toString();
  }

  private String text(int mostWords, String... separators) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(mostWords); i > 0; i--) {
      String word = pick(WORDS);
      text.append(word).append(i > 1 || random.nextBoolean() ? pick(List.of(separators)) : "");
    }
    return text.toString();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
