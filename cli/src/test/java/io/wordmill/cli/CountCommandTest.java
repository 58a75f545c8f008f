package io.wordmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountCommandTest {
  @TempDir Path directory;

  @Test
  void countsGoToStandardOutputAndTheSummaryDoesNot() throws IOException {
    Ran ran = Ran.piped("count", input("b a b\n"));

    assertThat(ran.results()).isEqualTo("a\t1\nb\t2\n");
    assertThat(ran.err()).startsWith("Counted 3 words (2 distinct) from 1 file (6 bytes) in ");
  }

  @Test
  void theSummaryCountsSkippedFilesAndNamesOne() throws IOException {
    Path in = Files.createDirectory(directory.resolve("books")).toRealPath();
    for (String name : new String[] {"a", "_b", "_c"}) {
      Files.writeString(in.resolve(name), "a");
    }

    assertThat(Ran.piped("count", in).err())
        .contains("Skipped files: 2, such as " + in.resolve("_b"));
  }

  @Test
  void quietLeavesOutTheSummary() throws IOException {
    assertThat(Ran.piped("count", "-q", input("a"))).isEqualTo(new Ran(0, "a\t1\n", ""));
  }

  @Test
  void anOutputDirectoryTakesThePlaceOfStandardOutput() throws IOException {
    Path out = directory.resolve("out");

    assertThat(Ran.piped("count", input("a a"), "-o", out).results()).isEmpty();
    assertThat(out.resolve("part-r-00000")).hasContent("a\t2\n");
  }

  @Test
  void pipedTopIsPlainTsvInRankOrder() throws IOException {
    assertThat(Ran.piped("count", input("c b a b c c"), "--top", 2).results())
        .isEqualTo("c\t3\nb\t2\n");
  }

  @Test
  void topOnAScreenIsAChartThatStaysAligned() throws IOException {
    Path input = input("中文 ".repeat(4) + "e\u0301 e\u0301 \033[2J \u202eab " + "x".repeat(99));

    assertThat(Ran.onScreen(40, "count", input, "--top", 5).results())
        .isEqualTo(
            """
            1  中文             4   44.4%  ████████
            2  e\u0301                2   22.2%  ████
            3  \\x1b[2J          1   11.1%  ██
            4  xxxxxxxxxxxxxx…  1   11.1%  ██
            5  \\u{202e}ab       1   11.1%  ██
            """);
  }

  @Test
  void theChartInTheReadmeIsWhatItsCommandDraws() throws IOException {
    List<String> shown =
        Files.readAllLines(Path.of("../README.md")).stream()
            .dropWhile(line -> !line.startsWith("$ ./wordmill "))
            .takeWhile(line -> !line.equals("```"))
            .toList();
    Object[] arguments =
        shown.getFirst().replace("$ ./wordmill ", "").replace("LICENSE", "../LICENSE").split(" ");

    assertThat(Ran.onScreen(72, arguments).results().lines())
        .isEqualTo(shown.subList(1, shown.size()));
  }

  @Test
  void aListOnAScreenHasNoControlCharactersAndAPipedOneIsExact() throws IOException {
    Path input = input("\033]0;title\007");

    assertThat(Ran.onScreen(80, "count", input).results()).isEqualTo("\\x1b]0;title\\x07\t1\n");
    assertThat(Ran.piped("count", input).results()).isEqualTo("\033]0;title\007\t1\n");
  }

  @Test
  void tabSplitsAtTabsAndSkippedLinesAreReported() throws IOException {
    Ran ran = Ran.piped("count", input("n\ta b\nodd\n"), "--tab", "--fields=2", "--skip-fields=1");

    assertThat(ran.results()).isEqualTo("a b\t1\n");
    assertThat(ran.err()).contains("Skipped lines (another number of fields): 1");
  }

  @Test
  void aDelimiterIsLiteralEvenWhenItLooksLikeAnEscape() throws IOException {
    Ran ran = Ran.piped("count", input("a\\tb\tc"), "--delimiter", "\\t");

    assertThat(ran.results()).isEqualTo("a\t1\nb\tc\t1\n");
    assertThat(ran.err()).contains("--tab");
  }

  @ParameterizedTest
  @CsvSource({"--", "-", "-o", "--top", "'\"'", "${user.name}"})
  void anyTextCanBeADelimiter(String delimiter) throws IOException {
    assertThat(
            Ran.piped("count", input("1" + delimiter + "2"), "--delimiter=" + delimiter).results())
        .isEqualTo("1\t1\n2\t1\n");
  }

  @Test
  void hadoopPropertiesApply() throws IOException {
    String property = "mapreduce.output.textoutputformat.separator==";

    assertThat(Ran.piped("count", input("a"), "-D", property).results()).isEqualTo("a=1\n");
    assertThat(Ran.piped("count", input("a"), "-D" + property).results()).isEqualTo("a=1\n");
  }

  @Test
  void aFailureNamesTheFileWithoutItsControlCharacters() {
    Ran ran = Ran.piped("count", directory.resolve("gone\033[31m\nfile"));

    assertThat(ran.complaint(1)).contains("gone\\x1b[31m\\nfile").hasLineCount(1);
    assertThat(ran.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', Usage: wordmill",
    "cuont, count?",
    "count, no input",
    "count a --lowercas, --lowercase?",
    "count a --top 0, at least 1",
    "count a --top many, --top",
    "count a --memory lots, such as 1024",
    "count a --format xml, --format",
    "count a --tokenizer regex, --pattern",
    "count a --tab --delimiter x, not both",
    "count a --pattern E --pattern W, --pattern is given twice",
    "count a --stop-words x --stop-words=y, --stop-words is given twice",
    "count a -D novalue, KEY=VALUE"
  })
  void aMistakeInTheArgumentsIsAUsageError(String arguments, String hint) {
    Ran ran = Ran.piped((Object[]) (arguments.isEmpty() ? new String[0] : arguments.split(" ")));

    assertThat(ran.complaint(2)).contains(hint);
    assertThat(ran.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"count, --help", "help, count"})
  void helpGoesToStandardOutput(String first, String second) {
    assertThat(Ran.piped(first, second).results()).contains("Usage: wordmill count", "--top N");
  }

  @ParameterizedTest
  @CsvSource({"--colour", "--tokens-per-line", "--to-x", "-x"})
  void aFlagThatIsCloseToNoneGetsNoSuggestion(String flag) {
    assertThat(Ran.piped("count", "a", flag).complaint(2))
        .contains(flag)
        .doesNotContain("Did you mean");
  }

  @Test
  void anErrorNamesAnOptionByItsFlag() {
    assertThat(Ran.piped("count", "a", "--ngrams", 0).complaint(2))
        .isEqualTo("wordmill: --ngrams must be at least 1\n");
  }

  @Test
  void helpGroupsTheFlagsByPurpose() {
    assertThat(Ran.piped("count", "--help").results())
        .containsSubsequence(
            "What to read:",
            "--exclude",
            "What counts as a word:",
            "--ngrams",
            "What to write:",
            "--top",
            "How to run:",
            "--threads",
            "Examples:");
  }

  @Test
  void anEarlierOutputIsNotCountedAsText() throws IOException {
    Path out = directory.resolve("out");
    Ran.piped("count", input("a a"), "-o", out).results();

    for (Object path :
        List.of(directory, out, out.resolve("part-r-00000"), directory + "/*/part-*")) {
      assertThat(Ran.piped("count", path).complaint(1))
          .contains(out.toString(), "earlier output", "--exclude");
    }
    assertThat(Ran.piped("count", directory, "--exclude", "out").results()).isEqualTo("a\t2\n");
  }

  @Test
  void aJobFailsIfEveryLineIsSkipped() throws IOException {
    assertThat(Ran.piped("count", input("a;b\n"), "--tab", "--fields=2").complaint(1))
        .contains("has 2 fields", "--delimiter");
  }

  @ParameterizedTest
  @CsvSource({"1", "2"})
  void droppedStopWordsAreReported(int ngrams) throws IOException {
    Path list = Files.writeString(directory.resolve("stop"), "the");

    assertThat(
            Ran.piped(
                    "count",
                    input("The old man the sea"),
                    "--lowercase",
                    "--stop-words",
                    list,
                    "--ngrams",
                    ngrams)
                .err())
        .contains("Stop words dropped: 2");
  }

  @Test
  void theSummaryOfAMapperSaysThatItsValuesWereSummed() throws Exception {
    Class<?> mapper = TokenCounterMapper.class;
    Path jar = Path.of(mapper.getProtectionDomain().getCodeSource().getLocation().toURI());

    Ran ran =
        Ran.piped("count", input("a a"), "--mapper-jar", jar, "--mapper-class", mapper.getName());

    assertThat(ran.results()).isEqualTo("a\t2\n");
    assertThat(ran.err()).contains("summed", "wordmill jar");
  }

  private Path input(String text) throws IOException {
    return Files.writeString(directory.resolve("in.txt"), text);
  }
}
