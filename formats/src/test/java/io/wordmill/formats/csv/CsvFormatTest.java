package io.wordmill.formats.csv;

import static io.wordmill.formats.Jobs.column;
import static io.wordmill.formats.Jobs.randomText;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.formats.Jobs;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Sizing;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvFormatTest {
  private static final Jobs CSV = new Jobs(() -> CsvInput.csv(null));

  @TempDir Path directory;

  @Test
  void anyTableGivesTheNaiveCounts() throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      String separator = pick(random, ",", ";", "\t", "||", "→");
      String end = pick(random, "\n", "\r\n", "\r");
      StringBuilder text = new StringBuilder(pick(random, "", "A title" + end + end));
      text.append(String.join(separator, "id", pick(random, " Answer ", "\"answer\""), "lang"));
      Map<String, Long> expected = new TreeMap<>();
      // A few files are large, so that rows straddle the ends of buffers.
      for (int row = seed % 20 == 0 ? 60_000 : random.nextInt(30); row > 0; row--) {
        String answer =
            randomText(
                random, 20, "a", "é", "字", " ", "\"", "\n", "\r\n", ",", ";", "\t", "|", "→");
        String lang = pick(random, "en", "de", "");
        text.append(end).append(String.join(separator, "" + row, quoted(answer, random), lang));
        if (!lang.equals("de")) {
          Jobs.expect(expected, lang, answer);
        }
      }
      text.append(pick(random, "", end));
      String charset = pick(random, "UTF-8", "UTF-16", "GB18030");
      byte[] bytes =
          ((charset.equals("UTF-8") ? pick(random, "", "\ufeff") : "") + text)
              .getBytes(Charset.forName(charset));
      Path file = Jobs.write(directory.resolve("a.csv" + pick(random, "", ".gz", ".zst")), bytes);
      CountSpec spec =
          column(file, "answer")
              .with(Input.ENCODING, charset.equals("UTF-16") ? "UTF-8" : charset)
              .with(Input.WHERE, List.of("lang!=de"))
              .with(Input.GROUP_BY, "3")
              .with(Sizing.SPLIT_SIZE, 1L + random.nextInt(bytes.length));
      Jobs jobs = ",;\t".contains(separator) ? CSV : new Jobs(() -> CsvInput.csv(separator));

      assertThat(jobs.counts(spec)).as("seed " + seed).isEqualTo(expected);
    }
  }

  @Test
  void randomSyntaxIsReadAsAPlainParserReadsItOrRefusedAsThatRefusesIt() throws IOException {
    Jobs jobs = new Jobs(() -> CsvInput.csv(","));
    int refused = 0;
    for (int seed = 0; seed < 400; seed++) {
      String text =
          "x,y\n"
              + randomText(
                  new Random(seed),
                  25,
                  "a",
                  "bcdefghij",
                  " ",
                  ",",
                  ",\"",
                  "\"",
                  "\"\"",
                  "\",",
                  "\n",
                  "\r");
      Map<String, Long> expected = secondColumn(text);
      CountSpec spec = column(write(text), "2");
      if (expected == null) {
        refused++;
        assertThat(jobs.failure(spec))
            .as(text)
            .hasMessageMatching("line \\d+ of .*a.csv .*quote.*");
      } else {
        assertThat(jobs.counts(spec)).as(text).isEqualTo(expected);
      }
    }
    assertThat(refused).isBetween(50, 350);
  }

  @Test
  void numberedColumnsHaveNoHeaderAndFindTheirSeparator() throws IOException {
    assertThat(CSV.counts(column(write("id;text\n1;a, b\n"), "2")))
        .isEqualTo(Map.of("text", 1L, "a,", 1L, "b", 1L));
  }

  @Test
  void aQuotedHeaderDoesNotHideItsSeparator() throws IOException {
    for (String separator : List.of(",", ";", "\t")) {
      Path file = write("\"text\";\"label\"\na b;pos\n\"a\";\"neg\"\n".replace(";", separator));
      assertThat(CSV.counts(column(file, "text"))).isEqualTo(Map.of("a", 2L, "b", 1L));
    }
    assertThat(CSV.failure(column(write("\"text\"|\"label\"\na|pos\n"), "text")))
        .hasMessageContainingAll("header", "--column-separator");
  }

  @Test
  void quotesDecideBetweenSeparatorsThatSplitEvenlyOrElseTheUserDoes() throws IOException {
    assertThat(CSV.counts(column(write("1;\"a, b\"\n2;\"a, c\"\n"), "2")))
        .isEqualTo(Map.of("a,", 2L, "b", 1L, "c", 1L));
    assertThat(CSV.counts(column(write("1,\"a; b\"\n2,\"a; c\"\n"), "2")))
        .isEqualTo(Map.of("a;", 2L, "b", 1L, "c", 1L));
    assertThat(CSV.failure(column(write("a;3,5\nb;4,5\n"), "1")))
        .hasMessageContainingAll("split evenly", "--column-separator");
  }

  @Test
  void strayQuotesAreRefusedWhateverEndsTheLines() throws IOException {
    for (String end : List.of("\n", "\r\n", "\r")) {
      Path csv = write("id,text\n1,\"a\n2,b\n3,\"c\n4,d\n".replace("\n", end));
      assertThat(CSV.failure(column(csv, "text").with(Input.ON_MALFORMED, Input.OnMalformed.Skip)))
          .hasMessageContainingAll("line 2 of", "runs to line 4");
      Path tsv = write("id\ttext\n1\t\"a\n2\tb\n3\tc\"\n4\td\n".replace("\n", end));
      assertThat(new Jobs(() -> CsvInput.tsv(null)).failure(column(tsv, "text")))
          .hasMessageContainingAll("runs to line 4", "looks like a row");
    }
  }

  @Test
  void theErrorForAMissingColumnListsTheHeaderAndNoData() throws IOException {
    assertThat(
            CSV.failure(column(write("id\ttext\n1\tDear Ann, the PIN, 4711\n"), "txt")).quotation())
        .isEqualTo("Its first row has id, text");
    assertThat(CSV.failure(column(write("\n"), "txt")).quotation()).isEmpty();
  }

  @Test
  void aTitleOrARaggedRowDoesNotHideTheSeparatorOfNumberedColumns() throws IOException {
    assertThat(CSV.counts(column(write("Title\n1;a, b\n2;c\n3;c\n4;c;more\n"), "2")))
        .isEqualTo(Map.of("a,", 1L, "b", 1L, "c", 3L));
  }

  @Test
  void theCommasInATsvFileOfOneColumnAreText() throws IOException {
    assertThat(new Jobs(() -> CsvInput.tsv(null)).counts(column(write("a, b\nc, b\n"), "1")))
        .isEqualTo(Map.of("a,", 1L, "b", 2L, "c,", 1L));
  }

  @Test
  void spacesAfterSeparatorsAreNotTextIfTheHeaderHasThemToo() throws IOException {
    for (String header : List.of("id, team, text", "\"id\", \"team\", \"text\"")) {
      Path file = write(header + "\n1, web, \"a, \"\"b\"\"\"\n2,web,  c\n3, ops, d\n");

      assertThat(CSV.counts(column(file, "text").with(Input.WHERE, List.of("team=web"))))
          .isEqualTo(Map.of("a,", 1L, "\"b\"", 1L, "c", 1L));
    }
    assertThat(
            CSV.counts(
                column(write("id,team, text\n1, web,a\n"), "text").with(Input.GROUP_BY, "team")))
        .isEqualTo(Map.of(" web\ta", 1L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Survey,/2027,/id,text/1,a/ | 2",
        "by,me/on,Monday//id,text/1,a/ | 2",
        "Survey,,/Exported:,today,/id,text,lang/1,a,en/ | 2",
        "Survey, spring/Exported today/id,text/1,a/ | 2",
        ",Sales report,/,Exported today,/,id,text/,1,a/ | 2",
        "Q1,Q2/id,text/1,a/ | 1",
        "Survey/2027/text/a/ | 2"
      })
  void rowsAboveTheHeaderAreReported(String lines, long above) throws IOException {
    Jobs.Result result = CSV.run(column(write(lines.replace('/', '\n')), "text"));

    assertThat(result.counts()).isEqualTo(Map.of("a", 1L));
    assertThat(result.counters().get(Counter.ROWS_ABOVE_HEADER)).isEqualTo(above);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "kind,body//image,a/text,b/link,c/ | 4",
        ",kind,body/0,image,a/1,text,b/2,link,c/ | 3",
        ",kind/0,text/1,link/ | 2",
        "Posts/kind,body/image,a/,b/text,c/link,d/ | 5",
        "id;kind;body/1;text;p/2;video;r/ | 2",
        "1,the mill,en/2,text,en/3,red fox,en/ | 2"
      })
  void aValueIsNotTakenForTheHeader(String lines, int line) throws IOException {
    assertThat(CSV.failure(column(write(lines.replace('/', '\n')), "text")))
        .hasMessageContainingAll("a.csv", "first in line " + line, "a row of data");
  }

  @Test
  void aShortRowLacksItsLastFieldsAndABlankLineIsNoRecord() throws IOException {
    Jobs.Result result =
        CSV.run(column(write("text,lang\na\n\nb,en,\n"), "text").with(Input.GROUP_BY, "lang"));

    assertThat(result.counts()).isEqualTo(Map.of("\ta", 1L, "en\tb", 1L));
    assertThat(result.counters().get(Counter.RECORDS)).isEqualTo(2);
    assertThat(result.counters().get(Counter.SHORT_ROWS)).isOne();
  }

  @Test
  void aBadRowIsNamedByItsLineOrSkippedAndCounted() throws IOException {
    Map<String, String> problems =
        Map.of(
            "2,\"b\"c,z\n", "has text after a closing quote",
            "2,b,c,z\n", "has 4 cells where the header has 3",
            "id,text,note\r\n", "repeats the header",
            "\u00ef\u00bb\u00bfid,text,note\n", "repeats the header",
            "2,b", "seems to be cut short",
            "2,caf\u00e9,z\n", "is not valid UTF-8");
    for (Map.Entry<String, String> problem : problems.entrySet()) {
      String text = "id,text,note\n1,\"a\na\",z\n" + problem.getKey();
      CountSpec spec =
          column(Files.writeString(directory.resolve("a.csv"), text, ISO_8859_1), "text");

      assertThat(CSV.failure(spec))
          .hasMessageContainingAll("line 4 of", "a.csv", problem.getValue());
      Jobs.Result result = CSV.run(spec.with(Input.ON_MALFORMED, Input.OnMalformed.Skip));
      assertThat(result.counts()).isEqualTo(Map.of("a", 2L));
      assertThat(result.counters().get(Counter.SKIPPED_RECORDS)).isOne();
    }
  }

  @Test
  void anOpenQuoteIsNeverSkipped() throws IOException {
    CountSpec spec =
        column(write("id,text\n1,a\n2,\"b\n3,c\n"), "text")
            .with(Input.ON_MALFORMED, Input.OnMalformed.Skip);

    assertThat(CSV.failure(spec)).hasMessageContainingAll("line 3 of", "never closed");
  }

  @Test
  void theRowsBetweenTwoStrayQuotesAreNotSkippedAsOne() throws IOException {
    CountSpec spec =
        column(write("id,text\n1,a\n2,\"b\n3,c\n4,\"d\"\n5,e\n"), "text")
            .with(Input.ON_MALFORMED, Input.OnMalformed.Skip);

    assertThat(CSV.failure(spec)).hasMessageContainingAll("line 3 of", "runs to line 5");
  }

  @Test
  void aQuotedCellOfTsvMayHoldLinesThatDoNotLookLikeRows() throws IOException {
    Path file = write("id\ttext\n1\t\"a\n\tb\nc\"\n2\t\"a\n\t\tb\"\n");

    assertThat(new Jobs(() -> CsvInput.tsv(null)).counts(column(file, "text")))
        .isEqualTo(Map.of("a", 2L, "b", 2L, "c", 1L));
  }

  @Test
  void aValueMayEqualTheNameOfTheOnlyColumn() throws IOException {
    assertThat(CSV.counts(column(write("word\nword\n"), "word"))).isEqualTo(Map.of("word", 1L));
  }

  @Test
  void aNameMayBeAQuotedNumberOrHaveItsAccentsApart() throws IOException {
    Path file = write("2024,Qualit\u00e9\na,b\n");

    assertThat(CSV.failure(column(file, "2024"))).hasMessageContaining("write .\"2024\"");
    assertThat(CSV.counts(column(file, ".\"2024\""))).isEqualTo(Map.of("a", 1L));
    assertThat(CSV.counts(column(file, "qualite\u0301"))).isEqualTo(Map.of("b", 1L));
  }

  @Test
  void aNamedFieldNeedsANamedColumn() throws IOException {
    assertThat(CSV.failure(column(write("id,team\n1,web\n"), "1").with(Input.GROUP_BY, "team")))
        .hasMessageContainingAll("without a header", "a number for team");
  }

  @Test
  void aColumnThatIsMisspeltMissingOrNamedTwiceIsRefused() throws IOException {
    Path file = write("Survey\nid;answer;Note;note \n1;a;b;c\n");

    assertThat(CSV.failure(column(file, "anwser")))
        .hasMessageContainingAll("no column anwser", "or to a number")
        .hasMessageNotContaining("id, answer");
    assertThat(CSV.failure(column(file, "anwser")).quotation()).contains("id, answer");
    assertThat(CSV.failure(column(file, null))).hasMessageContaining("--column");
    assertThat(CSV.failure(column(file, "NOTE"))).hasMessageContaining("2 columns named NOTE");
    assertThat(CSV.counts(column(file, "Note"))).isEqualTo(Map.of("b", 1L));
  }

  @Test
  void aRowPastTheLimitIsRefused() throws IOException {
    Path file =
        Jobs.write(
            directory.resolve("a.csv.zst"), ("text\n\"" + "a ".repeat(33 << 20)).getBytes(UTF_8));

    JobException failure = CSV.failure(column(file, "text"));

    assertThat(failure.reason()).isEqualTo(Reason.LimitExceeded);
    assertThat(failure).hasMessageContainingAll("line 2 of", "64 MiB");
  }

  /** The grammar as one pattern. Returns null for text that does not follow it. */
  private static Map<String, Long> secondColumn(String text) {
    Matcher cell =
        Pattern.compile("(?:\"((?:[^\"]|\"\")*+)\" *|(?!\")([^,\r\n]*))(,|\r\n|\r|\n|\\z)")
            .matcher(text);
    Map<String, Long> counts = new TreeMap<>();
    List<String> row = new ArrayList<>();
    for (int at = 0; at < text.length(); at = cell.end()) {
      if (!cell.region(at, text.length()).lookingAt()) {
        return null;
      }
      row.add(cell.group(1) == null ? cell.group(2) : cell.group(1).replace("\"\"", "\""));
      if (row.size() == 2) {
        Jobs.expect(counts, null, row.get(1));
      }
      if (!cell.group(3).equals(",")) {
        row.clear();
      }
    }
    return counts;
  }

  private static String quoted(String cell, Random random) {
    boolean canBeBare = cell.matches("([aé字 ][aé字 \"]*)?");
    return canBeBare && random.nextBoolean() ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(1 << 16) % choices.length];
  }

  private Path write(String text) throws IOException {
    return Files.writeString(directory.resolve("a.csv"), text);
  }
}
