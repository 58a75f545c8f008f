package io.wordmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs in examples/, run as its README says. */
final class ExamplesTest {
  private static final String EXAMPLES = "../examples/";

  @TempDir Path directory;

  @Test
  void wordCountReadsADirectoryAndAGlobAndCanBeRunAgain() {
    for (int run = 0; run < 2; run++) {
      var _ = count("word-count", "/input/notes", "/input/logs/*.log");
    }

    assertThat(part(0)).content().contains("\nthe\t9\n", "\nwheel\t5\n").doesNotContain("glob");
  }

  @Test
  void splitOnSpaceCountsEmptyFieldsInTwoParts() {
    var _ = count("split-on-space", "/input");

    assertThat(part(0)).isNotEmptyFile();
    assertThat(part(1)).content().startsWith("\t3\n");
  }

  @Test
  void skillsSkipsNamesAndSaysHowManyLinesItSkipped() {
    Ran ran = count("skills", "/input");

    assertThat(part(0))
        .hasContent(
            "go\t1\njava\t3\nkubernetes\t1\nmap reduce\t1\npython\t3\nr\t1\nscala\t1\nsql\t3\n数据分析\t2\n");
    assertThat(ran.err()).containsPattern("(?i)skipped.* 2|2 .*skipped");
  }

  private Ran count(String example, String... inputs) {
    String home = EXAMPLES + example;
    Ran ran =
        Ran.piped(
            Stream.concat(
                    Stream.of("count", "-f", home + "/job.yaml", "-o", directory.resolve("out")),
                    Stream.of(inputs).map(input -> home + input))
                .toArray());
    assertThat(ran.results()).isEmpty();
    return ran;
  }

  private Path part(int index) {
    return directory.resolve("out/part-r-0000" + index);
  }
}
