package io.wordmill.engine.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Input;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordsTest {
  private static final String CHAT =
      """
      {"messages":[{"role":"user","content":["hi","you"]},{"content":"so"},{"content":"hi","role":"bot"}]}
      {"messages":[]}
      """;

  @TempDir Path directory;

  @Test
  void aFieldInTheSameListAsTheTextAppliesToItsOwnElement() throws IOException {
    assertThat(json("messages.content", CHAT).with(Input.GROUP_BY, "messages.role").counts())
        .isEqualTo(Map.of("user\thi", 1L, "user\tyou", 1L, "\tso", 1L, "bot\thi", 1L));
    assertThat(
            json(".messages[].content", CHAT)
                .with(Input.WHERE, List.of("messages.role!=user"))
                .counts())
        .isEqualTo(Map.of("so", 1L, "hi", 1L));
  }

  @Test
  void jqPathsTakeIndexesQuotesAndTheValueItself() throws IOException {
    assertThat(json(".messages[1].content", CHAT).with(Input.GROUP_BY, "messages[0].role").counts())
        .isEqualTo(Map.of("user\tso", 1L));
    assertThat(
            json(".\"a=b[]\"", "{\"a=b[]\":\"x\"}")
                .with(Input.WHERE, List.of(".\"a=b[]\"=x"))
                .counts())
        .isEqualTo(Map.of("x", 1L));
    assertThat(json(".", "[\"a\\u0020b\", 1.50,\"a\"]").counts())
        .isEqualTo(Map.of("a", 2L, "b", 1L, "1.50", 1L));
  }

  @Test
  void anArrayInsideATopLevelArrayIsOneRecord() throws IOException {
    assertThat(json(".[0]", "[[\"a\",\"b\"],\n[\"c\",\"d\"]]").counts())
        .isEqualTo(Map.of("a", 1L, "c", 1L));
    assertThat(
            json("text", "[[{\"text\":\"a\"},{\"text\":\"a\"}],[{\"text\":\"a b\"}]]")
                .with(Tokenizer.ONCE_PER_RECORD, true)
                .counts())
        .isEqualTo(Map.of("a", 2L, "b", 1L));
  }

  @Test
  void anIndexForTheTopLevelArrayIsExplained() throws IOException {
    assertThatThrownBy(json(".[0].text", "[{\"text\":\"a\"}]")::counts)
        .hasMessageContaining("leave out the first index");
  }

  @Test
  void aFieldThatNoRecordHasFailsTheJobAndNamesThoseThatExist() throws IOException {
    String records = "{\"meta\":{\"id\":1},\"text\":\"a\"}\n".repeat(40);
    RecordJob job = json("text", records).with(Input.WHERE, List.of("lang!=en"));
    String message =
        "none of the 40 JSON records has the field lang: check input.where (--where). Their fields include meta.id, text";

    assertThatThrownBy(job::counts).hasMessage(message);
    assertThatThrownBy(() -> job.runAsCluster(400)).hasMessage(message);

    RecordJob.Result withOne = job.file("a.json", records + "{\"lang\":null}").runAsCluster(400);
    assertThat(withOne.counts()).isEqualTo(Map.of("a", 40L));
    assertThat(withOne.counters()).isEqualTo(withOne.counters().builtIn());
  }

  @Test
  void aColumnThatNoLineHasFailsButATestThatNothingPassesDoesNot() throws IOException {
    RecordJob job = new RecordJob(directory).file("a", "a b\n");

    assertThatThrownBy(job.with(Input.COLUMN, "3")::counts).hasMessageContaining("the field 3");
    assertThatThrownBy(job.with(Input.COLUMN, "name")::counts)
        .hasMessageContaining("numbered from 1");
    RecordJob.Result none =
        job.with(Input.COLUMN, "1").with(Input.WHERE, List.of("2=c")).run(null, 1);
    assertThat(none.counts()).isEmpty();
    assertThat(none.counters().get(Counter.FILTERED_RECORDS)).isOne();
  }

  @Test
  void aColumnCountsAsSeenEvenIfOnlyFilteredLinesHaveIt() throws IOException {
    RecordJob job =
        new RecordJob(directory)
            .file("a", "a yes\n".repeat(200) + "b no day\n" + "c yes\n".repeat(200))
            .with(Input.COLUMN, "1")
            .with(Input.WHERE, List.of("2=yes"))
            .with(Input.GROUP_BY, "3");

    assertThat(job.run(100L, 1).counts()).isEqualTo(Map.of("\ta", 200L, "\tc", 200L));
  }

  @ParameterizedTest
  @CsvSource({"1, false", "3, false", "9, false", "1, true", "9, true"})
  void everyLineOfALogIsCountedFilteredOrWithoutTheColumn(int column, boolean isFiltered)
      throws IOException {
    Random random = new Random(column);
    List<String> lines =
        Stream.generate(
                () ->
                    random
                        .ints(random.nextInt(12), 1, 70)
                        .mapToObj(
                            length -> " ".repeat(length % 3) + (length % 7 + "").repeat(length))
                        .collect(joining("\t")))
            .limit(4000)
            .toList();
    List<List<String>> passing =
        lines.stream()
            .map(line -> Stream.of(line.split("\\s+", -1)).filter(not(String::isEmpty)).toList())
            .filter(columns -> !isFiltered || columns.size() < 4 || !columns.get(3).startsWith("5"))
            .toList();
    List<String> values =
        passing.stream()
            .filter(columns -> columns.size() >= column)
            .map(columns -> columns.get(column - 1))
            .toList();

    RecordJob.Result result =
        new RecordJob(directory)
            .file("a", String.join("\n", lines) + "\n")
            .with(Input.COLUMN, String.valueOf(column))
            .with(Input.WHERE, isFiltered ? List.of("4!~^5") : List.of())
            .run(100_000L, 2);

    assertThat(result.counts()).isEqualTo(NaiveCounter.count(values));
    assertThat(result.counters().get(Counter.RECORDS)).isEqualTo(lines.size());
    assertThat(result.counters().get(Counter.FILTERED_RECORDS))
        .isEqualTo(lines.size() - passing.size());
    assertThat(result.counters().get(Counter.RECORDS_WITHOUT_FIELD))
        .isEqualTo(passing.size() - values.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"b.json", "b.json.gz", "b.json.bz2"})
  void theFirstErrorIsReportedWithItsLineWhateverTheThreadsAndCuts(String name) throws IOException {
    String good = "{\"text\":\n \"a\\n\"}\r\n";
    RecordJob job =
        json("text", good)
            .file(name, good.repeat(30_000) + "oops\n".repeat(9) + good.repeat(20_000) + "{")
            .file("c.json", "{");

    for (long splitSize : new long[] {1 << 30, 70_000}) {
      assertThatThrownBy(() -> job.run(splitSize, 4))
          .hasMessageContaining(
              "line 60001 of " + job.path(name) + " at offset " + 30_000 * good.length());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK", "US-ASCII", "GB18030"})
  void aLineWithInvalidBytesIsNamedOrSkipped(String encoding) throws IOException {
    RecordJob job =
        new RecordJob(directory)
            .file("a", ("a\r\nb\r".repeat(60_000) + "c \u00ff d\ne").getBytes(ISO_8859_1))
            .with(Input.ENCODING, encoding);

    assertThatThrownBy(() -> job.run(50_000L, 2))
        .hasMessageStartingWith("line 120001 of " + job.path("a"));
    RecordJob.Result result = job.with(Input.ON_MALFORMED, Input.OnMalformed.Skip).run(50_000L, 2);
    assertThat(result.counts()).isEqualTo(Map.of("a", 60_000L, "b", 60_000L, "e", 1L));
    assertThat(result.counters().get(Counter.SKIPPED_RECORDS)).isOne();
  }

  @Test
  void skippingLosesOnlyTheMalformedRecordsAndFailsIfThatIsAll() throws IOException {
    RecordJob job =
        json(
                "text",
                """
                [INFO] starting
                {"text":"a"}
                {"text":"cut
                {"text":"b",
                {"text":"a"}
                {
                  "text": nope
                }
                {"text":"\\ud83d"}
                  {"text":"a"}
                """)
            .with(Input.ON_MALFORMED, Input.OnMalformed.Skip);

    RecordJob.Result result = job.run(null, 1);
    assertThat(result.counts()).isEqualTo(Map.of("a", 3L));
    assertThat(result.counters().get(Counter.SKIPPED_RECORDS)).isEqualTo(5);
    assertThatThrownBy(job.file("a.json", "x\ny\n")::counts)
        .hasMessageContaining("all 2 records are malformed");
    assertThatThrownBy(job.file("a.json", "[{\"text\":\"a\"},")::counts)
        .hasMessageContaining("array does not end");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{}", "{\"text\":\"a}\n]", "{\"text\":\"a\",\n{}]"})
  void anArrayThatDoesNotEndFailsWithTheLineOfItsBadRecord(String rest) throws IOException {
    assertThatThrownBy(json("text", "[\n{\"text\":\"a\"},\n" + rest)::counts)
        .hasMessageContaining("line 3 of");
  }

  @Test
  void anArrayOnOneLineMayBeLongerThanALine() throws IOException {
    String element = "{\"text\":\"a\",\"pad\":\"" + "x".repeat(1 << 16) + "\"}";
    int elements = Limits.LINE_BYTES / element.length() + 9;

    assertThat(
            json("text", "[" + (element + ",").repeat(elements - 1) + element + "]")
                .run(1L << 20, 2)
                .counts())
        .isEqualTo(Map.of("a", (long) elements));
  }

  /** As memory grows, the words past a record's set go to disk, to memory, and stay in a table. */
  @ParameterizedTest
  @ValueSource(longs = {4, 16, 48, 64})
  void aFileRecordSpansChunksAndMayHaveMoreDistinctWordsThanFitInMemory(long mebibytes)
      throws IOException {
    int distinct = 60_000;
    String words =
        IntStream.range(0, distinct).mapToObj(i -> "w" + i + "\n").collect(Collectors.joining());
    RecordJob job =
        new RecordJob(directory)
            .file("a", words + words)
            .file("b", words)
            .with(Input.RECORD, Input.Unit.File)
            .with(Tokenizer.ONCE_PER_RECORD, true)
            .with(Tokenizer.NGRAMS, 2);
    job.memory = mebibytes << 20;

    RecordJob.Result result = job.run(100_000L, 1);

    assertThat(result.counts()).hasSize(distinct).containsEntry("w59999 w0", 1L);
    assertThat(result.counts().values()).filteredOn(count -> count == 2).hasSize(distinct - 1);
    assertThat(result.counters().get(Counter.RECORDS)).isEqualTo(2);
  }

  @Test
  void aWordCountsOnceInARecordOfAnySize() throws IOException {
    Random random = new Random(15);
    StringBuilder text = new StringBuilder();
    Map<String, Long> expected = new HashMap<>();
    for (int record = 0; record < 200; record++) {
      int vocabulary = 1 + random.nextInt(2000);
      List<String> words =
          random
              .ints(random.nextInt(3 * vocabulary), 0, vocabulary)
              .mapToObj(number -> number + "x".repeat(number % 17))
              .toList();
      words.stream().distinct().forEach(word -> expected.merge(word, 1L, Long::sum));
      text.append(String.join(" ", words)).append('\n');
    }
    RecordJob job = new RecordJob(directory).file("a", text.toString());

    assertThat(job.with(Tokenizer.ONCE_PER_RECORD, true).counts()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM"})
  void aGrowingFileIsReadUpToItsLastWholeLineAtPlanning(String charset) throws IOException {
    RecordJob job =
        new RecordJob(directory)
            .file("a", "a b\na\nha\u0a0a\u0100".getBytes(Charset.forName(charset)))
            .file("b", "ha")
            .with(Input.ALLOW_GROWING, true);
    Storage disk = job.storage;
    InvocationHandler appendAtEachOpen =
        (_, method, arguments) -> {
          if (method.getName().equals("open")) {
            Files.writeString(job.path("a"), "lf\n", StandardOpenOption.APPEND);
          }
          return method.invoke(disk, arguments);
        };
    job.storage =
        (Storage)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Storage.class}, appendAtEachOpen);

    RecordJob.Result result = job.run(3L, 2);

    assertThat(result.counts()).isEqualTo(Map.of("a", 2L, "b", 1L));
    assertThat(result.counters().get(Counter.UNREAD_BYTES)).isGreaterThan(4);
  }

  @Test
  void anEarlierOutputIsReadOnlyIfAFormatIsGiven() throws IOException {
    Site earlier = new Site(directory, "a a");
    earlier.local().toDirectory();
    RecordJob job = new RecordJob(directory).with(Input.EXCLUDE, List.of("*.json"));
    Path link = Files.createSymbolicLink(job.path("x.txt"), earlier.output.resolve("part-r-00000"));
    assertThatThrownBy(job::counts).hasMessageContaining("earlier output");

    Files.delete(link);
    Files.move(earlier.output, job.path("out"));
    assertThatThrownBy(job::counts).hasMessageContaining("earlier output");

    assertThat(job.with(Input.FORMAT, Input.Format.Text).with(Input.COLUMN, "2").counts())
        .isEqualTo(Map.of("2", 1L));
  }

  private RecordJob json(String field, String records) throws IOException {
    return new RecordJob(directory).file("a.json", records).with(Input.JSON_FIELD, field);
  }
}
