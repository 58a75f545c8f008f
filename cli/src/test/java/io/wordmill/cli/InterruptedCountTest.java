package io.wordmill.cli;

import static io.wordmill.engine.InstalledCommand.INTERRUPTIBLE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.wordmill.engine.commit.LocalRuns;
import io.wordmill.spec.WorkDirectories;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes that die, or cannot write, while they count into an output. */
@Timeout(120)
class InterruptedCountTest {
  private static final String OLD = "old\t1\n";
  private static final String NEW =
      IntStream.range(100_000, 300_000).mapToObj(word -> word + "\t1\n").collect(joining());

  @TempDir Path directory;
  private Installation wordmill;
  private Process process;
  private Path in;
  private Path out;

  @BeforeEach
  void writeOldOutput(@TempDir Path home) throws IOException {
    wordmill = Installation.in(home);
    in = Files.writeString(directory.resolve("in"), "old");
    out = directory.resolve("out");
    Ran.piped("count", in, "-o", out).results();
    Files.writeString(in, NEW.replace("\t1", ""));
  }

  @AfterEach
  void stop() {
    if (process != null) {
      process.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "INT"})
  void aSignalWhilePartsAreWrittenLeavesOneWholeOutput(String signal) throws Exception {
    start("in -o out --overwrite --partitions 40 --compression bzip2");
    awaitInWorkDirectory("staged/part-r-00001.bz2");

    Ran ran = send(signal);

    assertThat(ran.code()).as(ran.err()).isIn(0, 130, 137);
    assertThat(ran.err()).doesNotContain("wordmill:");
    // Between the commit's two renames there is no output, until the next run puts it back.
    if (!Files.exists(out)) {
      Ran.piped("count", in, "-o", out).complaint(1);
    }
    assertThat(Ran.piped("show", out).results()).isIn(OLD, NEW);
    assertNextRunNeedsNoHelp();
  }

  @Test
  void ctrlCWhileReadingLeavesNothingNew() throws Exception {
    start("- -o fresh");
    awaitInWorkDirectory("replaced");

    Ran ran = send("INT");

    assertThat(ran).isEqualTo(new Ran(130, "", ""));
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("in", "out");
  }

  @Test
  void cleanSparesARunningCommandAndRemovesItsWorkOnceItIsKilled() throws Exception {
    start("- -o out --overwrite");
    awaitInWorkDirectory("replaced");
    Path work = workDirectories().getFirst().toRealPath();

    assertThat(Ran.piped("clean", work).results())
        .isEqualTo("kept " + work + ": its command is still running\n");
    send("KILL");

    assertThat(Ran.piped("show", out).results()).isEqualTo(OLD);
    assertThat(Ran.piped("clean", out, "--dry-run").results())
        .isEqualTo("would remove " + work + "\n");
    assertThat(Ran.piped("clean", directory).results()).isEqualTo("removed " + work + "\n");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("in", "out");
  }

  @ParameterizedTest
  @CsvSource({"false, out", "false, .", "true, out", "true, ."})
  void cleanPutsBackAnOutputThatAKillLeftDisplaced(boolean isLink, String operand)
      throws Exception {
    Path real = out;
    if (isLink) {
      real = Files.move(out, Files.createDirectory(directory.resolve("disk")).resolve("real"));
      Files.createSymbolicLink(out, real);
    }
    String run =
        LocalRuns.here()
            .newName()
            .replace("-" + ProcessHandle.current().pid() + "-", "-999999999-");
    Path work = Path.of(WorkDirectories.of(real.toString(), run));
    Files.createDirectories(work.resolve("staged"));
    Files.move(real, Files.createDirectory(work.resolve("replaced")).resolve(real.getFileName()));
    if (!isLink) {
      Files.createDirectory(out);
    }

    assertThat(Ran.piped("clean", directory.resolve(operand)).results()).startsWith("removed ");

    assertThat(Ran.piped("show", out).results()).isEqualTo(OLD);
  }

  @Test
  void aPipeWithSeveralNamesIsReadOnce() throws Exception {
    Ran ran = wordmill.run(directory, "cat in | wordmill count - /dev/stdin /dev/fd/0 --threads 3");

    assertThat(ran.results()).isEqualTo(NEW);
    assertThat(ran.err()).contains("from 1 file");
  }

  @Test
  void aWriteThatFailsKeepsTheOldOutput() throws Exception {
    Ran ran = wordmill.run(directory, "ulimit -f 512 && wordmill count in -o out --overwrite");

    assertThat(ran.complaint(1)).contains("File too large");
    assertThat(Ran.piped("show", out).results()).isEqualTo(OLD);
    assertThat(workDirectories()).isEmpty();
    assertNextRunNeedsNoHelp();
  }

  private void assertNextRunNeedsNoHelp() {
    Ran.piped("count", in, "-o", out, "--overwrite").results();

    assertThat(Ran.piped("show", out).results()).isEqualTo(NEW);
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("in", "out");
  }

  /** Standard input stays open, so a count of {@code -} never ends by itself. */
  private void start(String arguments) throws IOException {
    process = wordmill.start(directory, INTERRUPTIBLE + "wordmill count " + arguments);
  }

  private void awaitInWorkDirectory(String name) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60))
        .until(
            () ->
                !process.isAlive()
                    || workDirectories().stream()
                        .anyMatch(work -> Files.exists(work.resolve(name))));
  }

  private Ran send(String signal) throws IOException, InterruptedException {
    if (process.isAlive()) {
      new ProcessBuilder("bash", "-c", "kill -" + signal + " " + process.pid()).start().waitFor();
    }
    return wordmill.await(process);
  }

  private List<Path> workDirectories() {
    return Arrays.stream(directory.toFile().listFiles((_, name) -> name.startsWith(".wordmill-")))
        .map(File::toPath)
        .toList();
  }
}
