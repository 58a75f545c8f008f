package io.wordmill.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups, sums of outputs and comparisons, as a user meets them. */
class GroupsAndSumsTest {
  private static final String POSTS =
      """
      {"by":"ann","text":"red red fox"}
      {"by":"<b>=1","text":"hen"}
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"a\\tb", "a\\nb", "a\\rb"})
  void aGroupThatWouldBreakItsLineNeedsAnotherFormat(String group) throws IOException {
    String text = "{\"by\":\"" + group + "\",\"text\":\"w\"}\n";
    Path out = directory.resolve("refused");

    assertThat(
            Ran.piped("count", file(text), "--json-field=text", "--by=by", "-o", out).complaint(1))
        .contains("a group's name has", "--format");
    assertThat(out).doesNotExist();

    Path csv = counted("csv", text, "--json-field=text", "--by=by", "--format=csv");
    assertThat(
            Json.read(Ran.piped("show", csv, "--format=jsonl").results(), Map.class).get("group"))
        .isEqualTo("a" + group.substring(1, 3).translateEscapes() + "b");
    assertThat(Ran.piped("show", csv).complaint(1)).contains("a group's name has");
  }

  @Test
  void aWholeValueWithALineBreakNeedsAnotherFormat() throws IOException {
    Path input = file("{\"text\":\"a\\t1\\nb\"}\n");

    assertThat(Ran.piped("count", input, "--json-field=text", "--tokenizer=whole").complaint(1))
        .contains("a word has a line break");
  }

  @Test
  void groupsStayTextInCsvAndOnAScreen() throws IOException {
    Path input = file("{\"by\":\"=1,\\u001b\",\"text\":\"@w\"}\n");

    assertThat(Ran.piped("count", input, "--json-field=text", "--by=by", "--format=csv").results())
        .isEqualTo("group,word,count\n\"'=1,\033\",\"'@w\",1\n");
    assertThat(
            Ran.onScreen(40, "count", input, "--json-field=text", "--by=by", "--top=1").results())
        .startsWith("=1,\\x1b  1 word\n1  @w  1  100.0%");
  }

  @Test
  void countAndShowDrawTheSameChartOfGroups() throws IOException {
    Path out = counted("out", POSTS, "--json-field=text", "--by=by", "--partitions=3");
    String chart =
        """
        <b>=1  1 word
        1  hen  1  100.0%  ████

        ann  3 words
        1  red  2   66.7%  ████
        2  fox  1   33.3%  ██
        """;

    assertThat(Ran.onScreen(24, "show", out, "--top=2").results()).isEqualTo(chart);
    assertThat(Ran.onScreen(24, "count", out, "--input-format=counts", "--top=2").results())
        .isEqualTo(chart);
  }

  @Test
  void aChartCutsNoWordThatFitsAndSharesIncludeStopWords() throws IOException {
    String url = "https://example.org/" + "a".repeat(40);
    Path out = counted("out", url + " the the the", "--stop-words=" + file("the\n"));
    Path sum = sum("sum", out);

    assertThat(Ran.onScreen(80, "show", sum, "--top=1").results()).contains(url + "  1   25.0%");
    assertThat(report(out)).contains(url, "25.0%", "including the stop words");
  }

  @Test
  void groupedParquetAddsUpAndIsShown() throws IOException {
    Path one =
        counted("one", POSTS, "--json-field=text", "--by=by", "--format=parquet", "--partitions=3");
    Path two = counted("two", POSTS, "--json-field=text", "--by=by");

    assertThat(Ran.piped("count", one, two, "--input-format=counts").results())
        .isEqualTo("<b>=1\then\t2\nann\tfox\t2\nann\tred\t4\n");
    assertThat(Ran.piped("show", one).results()).isEqualTo(Ran.piped("show", two).results());
    assertThat(Ran.piped("show", two, "--format=parquet").results())
        .startsWith("PAR1")
        .endsWith("PAR1");
  }

  @Test
  void aGroupThatWasCutHasNoShares() throws IOException {
    Path out = counted("out", POSTS, "--json-field=text", "--by=by", "--top=1");

    assertThat(Ran.onScreen(24, "show", out, "--top=1").results())
        .contains("ann\n1  red  2")
        .doesNotContain("%");
  }

  @Test
  void outputsThatDoNotAddUpAreRefused() throws IOException {
    Path plain = counted("plain", "a a b", "--partitions=2");

    assertThat(add(plain, counted("cut", "a a b", "--min-count=2"))).contains("cut was cut by");
    assertThat(add(plain, counted("lower", "a", "--lowercase")))
        .contains("other settings", "--lowercase");
    assertThat(add(plain, counted("by", "a b", "--by=1"))).contains("other settings", "--by");
    assertThat(add(plain, file("a\t1\n"))).contains("is not a part");
    assertThat(add(plain.resolve("part-r-00001"))).contains("only some parts");

    Files.writeString(plain.resolve("part-r-00001"), "");
    assertThat(add(plain)).contains("plain has changed");
    for (String summary : List.of("{", "{\"version\": 1, \"partitions\": 2}")) {
      Files.writeString(plain.resolve("_SUMMARY.json"), summary);
      assertThat(add(plain)).contains("_SUMMARY.json that is damaged");
    }
    Files.delete(plain.resolve("_SUCCESS"));
    assertThat(add(plain)).contains("no _SUCCESS");
  }

  @Test
  void whatIsAlreadyInASumIsNotAddedAgain() throws IOException {
    Path monday = counted("monday", "a");
    Path tuesday = counted("tuesday", "a b");
    Path week = sum("week", monday, tuesday);
    Path moved = Files.move(monday, directory.resolve("archived"));
    Path month = sum("month", week, counted("monday", "c"));

    assertThat(Ran.piped("show", month).results()).isEqualTo("a\t2\nb\t1\nc\t1\n");
    assertThat(add(week, tuesday)).contains("tuesday has already been added to " + week);
    assertThat(add(moved, month)).contains("archived has already been added to " + month);
    assertThat(add(week, month)).contains("week has already been added to " + month);
    assertThat(add(sum("converted", tuesday), week)).contains("are sums that share an output");
  }

  @Test
  void aSumOfManyRunsForgetsTheEarliest() throws IOException {
    Path summary = sum("total", counted("first", "a")).resolve("_SUMMARY.json");
    String many =
        IntStream.range(0, 1500).mapToObj(run -> "\"run-" + run + "\",").collect(joining());
    Files.writeString(
        summary, Files.readString(summary).replaceFirst("addedRuns\" : \\[", "$0" + many));
    Path added = counted("added", "b");

    Path next = sum("next", added, summary.getParent());

    assertThat(Files.readString(next.resolve("_SUMMARY.json")))
        .contains("\"run-503\"")
        .doesNotContain("\"run-502\"");
    assertThat(add(next, added)).contains("added has already been added");
  }

  @Test
  void stopListsAreComparedByContentAndASumKeepsItsSettings() throws IOException {
    Path list = file("a\n");
    Path one = counted("one", "a b", "--stop-words=" + list);
    Path two = counted("two", "a b", "--stop-words=" + file("a\n"), "--top=5");
    Path sum = sum("sum", one, two);

    assertThat(Ran.piped("show", sum).results()).isEqualTo("b\t2\n");

    Files.writeString(list, "b\n");
    assertThat(add(sum, counted("three", "a b", "--stop-words=" + list))).contains("--stop-words");
  }

  @Test
  void aSummaryIsSmallAndHoldsNoSecret() throws IOException {
    CountSpec spec =
        CountSpec.of(
                Collections.nCopies(5000, "s3a://key:hunter2/x@bucket/" + "p".repeat(9000)), null)
            .withHadoopProperties(Map.of("fs.s3a.secret.key", "hunter2"));

    assertThat(Json.write(Provenance.of(spec, new LocalStorage())))
        .contains("s3a://bucket/ppp", "\"moreInputs\":4980")
        .doesNotContain("hunter2")
        .hasSizeLessThan(25_000);
  }

  @Test
  void anAtSignInAPathIsNotTakenForTheEndOfAPassword() throws IOException {
    String path = "hdfs://nn:8020/mail/bob@example.com/x";

    assertThat(Json.write(Provenance.of(CountSpec.of(List.of(path), null), new LocalStorage())))
        .contains(path);
  }

  @Test
  void anOutputOfALaterFormatIsNotAddedUp() throws IOException {
    Path later = counted("later", "a b");
    Path summary = later.resolve("_SUMMARY.json");
    Files.writeString(
        summary, Files.readString(summary).replaceFirst("(\"version\" ?: ?)1", "$12"));

    assertThat(add(counted("now", "a"), later)).contains("later release");
  }

  @Test
  void matchAndMinCountTestTheWordBeforeTheTop() throws IOException {
    Path out = counted("out", POSTS, "--json-field=text", "--by=by");

    assertThat(Ran.piped("show", out, "--match", "^[fh]", "--top=1").results())
        .isEqualTo("<b>=1\then\t1\nann\tfox\t1\n");
    assertThat(Ran.piped("show", out, "--min-count=2").results()).isEqualTo("ann\tred\t2\n");
    assertThat(Ran.piped("show", out, "--match", "(").complaint(2)).contains("--match");
  }

  /** The scores were computed apart, as 2 * (a ln(a / E1) + b ln(b / E2)). */
  @Test
  void aComparisonRanksByLogLikelihood() throws IOException {
    Path today =
        counted(
            "today", "ok ".repeat(10) + "slow ".repeat(30) + "oom ".repeat(10), "--partitions=2");
    Path before =
        counted(
            "before", "ok ".repeat(90) + "slow ".repeat(5) + "zzz ".repeat(5), "--format=jsonl");

    assertThat(Ran.piped("show", today, "--against", before).results())
        .isEqualTo("slow\t30\t5\t41.3\noom\t10\t0\t22.0\n");
    assertThat(Ran.piped("show", today, "--against", before, "--new", "--format=jsonl").results())
        .isEqualTo("{\"word\":\"oom\",\"count\":10,\"against\":0,\"score\":22.0}\n");
    assertThat(Ran.piped("show", today, "--against", before, "--top=1", "--format=csv").results())
        .isEqualTo("word,count,against,score\nslow,30,5,41.3\n");
    assertThat(Ran.onScreen(60, "show", today, "--against", before).results())
        .contains("today  before  score", "2  oom      10     new   22.0  █");
    assertThat(report(today, "--against=" + before))
        .contains("today against before", "<td>new</td>");
    assertThat(
            Ran.piped("show", today, "--against", counted("cut", "a a b", "--top=1")).complaint(2))
        .contains("would look new");
  }

  @Test
  void aComparisonOfGroupsHasATopForEach() throws IOException {
    Path today = counted("today", "x a\nx a\nx b\ny c\n", "--column=2", "--by=1");
    Path before = counted("before", "x z\nx z\ny a\ny z\n", "--column=2", "--by=1");

    assertThat(Ran.piped("show", today, "--against", before, "--top=1").results())
        .isEqualTo("x\ta\t2\t0\t2.8\ny\tc\t1\t0\t1.4\n");
  }

  @Test
  void aReportSaysHowItWasCountedWithoutLocalPaths() throws IOException {
    Path byAuthor =
        counted("out", POSTS, "--json-field=text", "--by=by", "--stop-words=" + file("x\n"));
    Path byFile =
        counted("files", "a", "--by=@file", "--where=@file!=" + directory.resolve("other"));

    assertThat(report(byAuthor, "--title=<i>Posts"))
        .contains("<h1>&lt;i&gt;Posts</h1>", "<bdi>&lt;b&gt;=1</bdi>", "Json field</th><td>text")
        .doesNotContain(directory.getFileName().toString());
    assertThat(report(byFile))
        .contains("<bdi>text")
        .doesNotContain(directory.getFileName().toString());
  }

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(directory, "text", ""), text);
  }

  private Path counted(String name, String text, String... flags) throws IOException {
    Path out = directory.resolve(name);
    assertThat(run(Stream.of("count", file(text), "-o", out), flags).results()).isEmpty();
    return out;
  }

  private Path sum(String name, Path... outputs) {
    Path out = directory.resolve(name);
    assertThat(run(Stream.of("count", "--input-format=counts", "-o", out), outputs).results())
        .isEmpty();
    return out;
  }

  private static String add(Path... outputs) {
    return run(Stream.of("count", "--input-format=counts"), outputs).complaint(1);
  }

  private static String report(Path output, String... flags) {
    return run(Stream.of("show", output, "--html=/dev/stdout"), flags).results();
  }

  private static Ran run(Stream<?> start, Object[] rest) {
    return Ran.piped(Stream.concat(start, Stream.of(rest)).toArray());
  }
}
