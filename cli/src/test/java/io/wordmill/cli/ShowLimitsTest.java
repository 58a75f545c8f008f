package io.wordmill.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.codec.Codecs;
import io.wordmill.spec.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code show} in a process of its own, under the operating system's limits. */
@Timeout(120)
class ShowLimitsTest {
  private static Installation wordmill;

  @TempDir Path directory;

  @BeforeAll
  static void install(@TempDir Path home) throws IOException {
    wordmill = Installation.in(home);
  }

  @Test
  void manyPartsNeedFewDescriptors() throws Exception {
    String expected = writeParts(200);

    assertThat(wordmill.run(directory, "ulimit -n 64; wordmill show out").results())
        .isEqualTo(expected);
  }

  @Test
  void manyPartsDoNotGrowTheHeap() throws Exception {
    String expected = writeParts(2000);

    Ran ran = wordmill.run(directory, "WORDMILL_JAVA_OPTS+=' -Xlog:gc' wordmill show out");

    assertThat(ran.results()).isEqualTo(expected);
    assertThat(Pattern.compile("\\((\\d+)M\\)").matcher(ran.err()).results())
        .as("the heap's size in MiB at each collection")
        .map(size -> Integer.parseInt(size.group(1)))
        .isNotEmpty()
        .allMatch(size -> size < 160);
  }

  @Test
  void aReportThatDoesNotFitLeavesWhatWasThere() throws Exception {
    Path plain = Files.createDirectory(directory.resolve("plain"));
    Files.createFile(plain.resolve("_SUCCESS"));
    Files.writeString(plain.resolve("part-r-00000"), "a\t1\n");
    Path earlier = Files.writeString(directory.resolve("earlier.html"), "earlier");

    for (String name : new String[] {"earlier.html", "new.html"}) {
      Ran ran = wordmill.run(directory, "ulimit -f 1; wordmill show plain --html " + name);
      assertThat(ran.complaint(1)).contains("cannot write the report");
    }

    assertThat(earlier).hasContent("earlier");
    assertThat(directory.resolve("new.html")).doesNotExist();
  }

  @Test
  void aReplacedReportKeepsItsModeAndItsLinks() throws Exception {
    writeParts(1);
    Path report = Files.writeString(directory.resolve("report.html"), "earlier".repeat(10_000));
    Files.setPosixFilePermissions(report, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(directory.resolve("link"), report);

    assertThat(Ran.piped("show", directory.resolve("out"), "--html", link).results()).isEmpty();

    assertThat(link).isSymbolicLink();
    assertThat(report).content().contains("</html>").doesNotContain("earlier");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(report)))
        .isEqualTo("rw-------");
  }

  @Test
  void aReportGoesToStandardOutputOrAPipe() throws Exception {
    writeParts(1);

    Ran ran =
        wordmill.run(
            directory,
            """
            ln -s /dev/stdout link
            wordmill show out --html /dev/stdout
            wordmill show out --html link
            wordmill show out --html /dev/fd/7 7>&1 | cat
            """);

    assertThat(Pattern.compile("</html>").matcher(ran.results()).results()).hasSize(3);
  }

  /** Writes an output of zstd parts, and returns its sorted list. */
  private String writeParts(int parts) throws IOException {
    Path out = Files.createDirectory(directory.resolve("out"));
    Files.createFile(out.resolve("_SUCCESS"));
    for (int part = 0; part < parts; part++) {
      Path file = out.resolve("part-r-%05d.zst".formatted(part));
      try (OutputStream text = Codecs.compressing(Compression.Zstd, Files.newOutputStream(file))) {
        text.write(
            "%05d\t1\nall\t1\n".formatted(parts - 1 - part).getBytes(StandardCharsets.UTF_8));
      }
    }
    return IntStream.range(0, parts)
        .mapToObj("%05d\t1\n"::formatted)
        .collect(joining("", "", "all\t" + parts + "\n"));
  }
}
