package io.wordmill.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShowCommandTest {
  private static final String TEXT = "b =1 \"q\" 中 a,c b 中 b";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "tsv, none",
    "csv, gzip",
    "jsonl, zstd",
    "csv, bzip2",
    "tsv, xz",
    "csv, deflate",
    "jsonl, snappy",
    "tsv, lz4"
  })
  void partsOfAnyFormatAreOneSortedList(String format, String codec) throws IOException {
    Path out = counted(TEXT, "--partitions=7", "--format=" + format, "--compression=" + codec);

    Ran ran = Ran.piped("show", out);

    assertThat(ran.results()).isEqualTo("\"q\"\t1\n=1\t1\na,c\t1\nb\t3\n中\t2\n");
    assertThat(ran.err()).contains("8 words (5 distinct) from 1 file");
  }

  @Test
  void topIsInRankOrderInTheFormatAskedFor() throws IOException {
    Path out = counted(TEXT, "-Dmapreduce.output.textoutputformat.separator=,");

    assertThat(Ran.piped("show", out, "--top", 2, "--format", "csv").results())
        .isEqualTo("word,count\nb,3\n中,2\n");
    assertThat(Ran.onScreen(30, "show", out, "--top", 1).results())
        .startsWith("1  b  3   37.5%  ███");
  }

  @Test
  void aFileThatTheJobSkippedIsNamed() throws IOException {
    Path input = Files.createDirectory(directory.resolve("in"));
    Files.writeString(input.resolve("text"), TEXT);
    Files.writeString(input.resolve("_draft"), TEXT);
    Path out = directory.resolve("out");
    assertThat(Ran.piped("count", input, "-o", out).results()).isEmpty();

    assertThat(Ran.piped("show", out).err()).contains("_draft");
  }

  @Test
  void hadoopsOutputNeedsNoSummary() throws IOException {
    Ran ran = Ran.piped("show", hadoops("\t2\nb\t1\n", "", "a\tz\t4\nb\t2\n"));

    assertThat(ran.results()).isEqualTo("\t2\na\tz\t4\nb\t3\n");
    assertThat(ran.err()).contains("9 words (3 distinct)");
  }

  @Test
  void morePartsThanAreOpenedAtOnceAreMergedInGroups() throws IOException {
    Path out =
        hadoops(
            IntStream.range(0, 230)
                .mapToObj(part -> "=all\t1\n" + (1229 - part) + "\t1\n")
                .map(text -> text.lines().sorted().collect(joining("\n", "", "\n")))
                .toArray(String[]::new));

    assertThat(Ran.piped("show", out).results())
        .isEqualTo(
            IntStream.range(1000, 1230)
                .mapToObj(word -> word + "\t1\n")
                .collect(joining("", "", "=all\t230\n")));
  }

  @Test
  void anOutputThatLostSomethingIsRefused() throws IOException {
    Path out = counted(TEXT, "--partitions=2");

    Files.writeString(out.resolve("part-r-00000"), "");
    assertThat(Ran.piped("show", out).complaint(1)).contains("do not match its summary");
    Files.delete(out.resolve("part-r-00000"));
    assertThat(Ran.piped("show", out).complaint(1)).contains("its job wrote 2");
    Files.delete(out.resolve("_SUCCESS"));
    assertThat(Ran.piped("show", out).complaint(1)).contains("no _SUCCESS");
  }

  @Test
  void aPartThatIsNoSortedCountIsNamed() throws IOException {
    Path out = hadoops("b\t1\na\t1\n");

    assertThat(Ran.piped("show", out).complaint(1)).contains("part-r-00000: record 2 is out of");
    Files.move(out.resolve("part-r-00000"), out.resolve("part-r-00000.gz"));
    assertThat(Ran.piped("show", out).complaint(1)).contains("cannot read", "part-r-00000.gz");
  }

  @Test
  void aReportIsNeverWrittenIntoTheOutput(@TempDir Path counts) throws IOException {
    Path part = Files.writeString(counts.resolve("part-r-00000"), "a\t1\n");
    Files.createFile(counts.resolve("_SUCCESS"));

    assertThat(Ran.piped("show", counts, "--html", part).complaint(2))
        .contains("inside the output");
    assertThat(part).hasContent("a\t1\n");
  }

  @Test
  void wordsInTheReportStayText() throws IOException {
    Path out = counted("<script>alert(1)</script> {{plot}} $0\\ &amp; a a");
    Path page = directory.resolve("report.html");

    assertThat(Ran.piped("show", out, "--html", page).results()).isEmpty();
    assertThat(Files.readString(page))
        .contains("&lt;script&gt;alert(1)&lt;/script&gt;", ">{{plot}}<", ">$0\\<", ">&amp;amp;<")
        .contains("<b>6</b>words", "<b>4</b>seen only once", "class=\"curve\"")
        .doesNotContain("<script", "src=", "href=", "url(");
  }

  @Test
  void anOutputWithoutWordsHasAReportToo() throws IOException {
    Path page = directory.resolve("report.html");

    assertThat(Ran.piped("show", counted(""), "--html", page).results()).isEmpty();
    assertThat(Files.readString(page)).contains("<b>0</b>words", "There are no words.");
  }

  private Path counted(String text, String... flags) throws IOException {
    Path out = directory.resolve("out");
    Path input = Files.writeString(directory.resolve("in.txt"), text);
    Object[] command =
        Stream.concat(Stream.of("count", input, "-o", out), Stream.of(flags)).toArray();
    assertThat(Ran.piped(command).results()).isEmpty();
    return out;
  }

  private Path hadoops(String... parts) throws IOException {
    Path out = Files.createDirectory(directory.resolve("out"));
    Files.createFile(out.resolve("_SUCCESS"));
    Files.writeString(out.resolve(".part-r-00000.crc"), "crc");
    for (int i = 0; i < parts.length; i++) {
      Files.writeString(out.resolve("part-r-%05d".formatted(i)), parts[i]);
    }
    return out;
  }
}
