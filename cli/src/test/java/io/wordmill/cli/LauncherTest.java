package io.wordmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class LauncherTest {
  private static Installation wordmill;

  @TempDir Path directory;

  @BeforeAll
  static void install(@TempDir Path home) throws IOException {
    wordmill = Installation.in(home.resolve("a home"));
  }

  @Test
  void oddNamesWorkInTheCLocaleAndThroughALink() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            """
            mkdir é && cd é && ln -s "$(type -P wordmill)" link
            echo '甲，乙' >'中 文.txt' && echo '甲' >@list && echo --help >list
            echo '丙' | ./link count -q '中 文.txt' @list - --delimiter ，
            cd .. && rm -r é
            """);

    assertThat(ran).isEqualTo(new Ran(0, "丙\t1\n乙\t1\n甲\t2\n", ""));
  }

  @Test
  void aClosedStandardInputIsAnErrorOnlyIfItIsRead() throws Exception {
    Ran ran = wordmill.run(directory, "echo a >in; wordmill count -q in <&-; wordmill count - <&-");

    assertThat(ran.complaint(1)).contains("cannot read standard input");
    assertThat(ran.out()).isEqualTo("a\t1\n");
  }

  @Test
  void withNoInputAPipeOrAFileOnStandardInputIsRead() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            "echo a | wordmill count -q; echo b >in; wordmill count -q <in; wordmill count </dev/null");

    assertThat(ran.out()).isEqualTo("a\t1\nb\t1\n");
    assertThat(ran.complaint(2)).contains("no input");
  }

  @Test
  void aReaderThatStopsEarlyEndsTheCommandQuietly() throws Exception {
    assertThat(wordmill.run(directory, "seq 100000 | wordmill count - | head -n 1"))
        .isEqualTo(new Ran(0, "1\t1\n", ""));
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs /dev/full")
  void aFullDiskOnStandardOutputFails() throws Exception {
    assertThat(wordmill.run(directory, "echo a | wordmill count - >/dev/full").complaint(1))
        .isEqualTo("wordmill: cannot write to standard output: No space left on device\n");
  }

  @Test
  void onlyInputsKnownToBeSmallGoWithoutTheOptimizingCompiler() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            """
            echo a >small && mkdir folder && truncate -s 30M half other half.gz
            export WORDMILL_JAVA_OPTS='-XX:+PrintCommandLineFlags -version'
            for inputs in 'small half --pattern a* --by=~a*' 'half other' half.gz 'small folder' 'small -' 'small ha*'; do
              (set -f && wordmill count $inputs 2>&1) | grep -c TieredStopAtLevel || true
            done
            """);

    assertThat(ran.results()).isEqualTo("1\n0\n0\n0\n0\n0\n");
  }

  @Test
  void theClustersClientsGoWithoutItToo() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            """
            export WORDMILL_JAVA_OPTS='-XX:+PrintCommandLineFlags -version'
            for command in submit status show; do
              wordmill $command books 2>&1 | grep -c TieredStopAtLevel || true
            done
            """);

    assertThat(ran.results()).isEqualTo("1\n1\n0\n");
  }

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS, -Xshare:auto -XX:+UseShenandoahGC -verbose:gc",
    "JDK_JAVA_OPTIONS, -Xshare:off -XX:+UseParallelGC --show-version -XX:+PrintGCDetails",
    "_JAVA_OPTIONS, -XX:+UseG1GC -Xshare:auto -Xlog:gc",
    "WORDMILL_JAVA_OPTS, -XX:+UseZGC -XX:SharedArchiveFile=none -verbose:class"
  })
  void jvmFlagsInTheEnvironmentNeitherStopTheCountNorPrintAmongIt(
      String variable, String flags, @TempDir Path home) throws Exception {
    Installation withCache = Installation.in(home);
    // The JVM checks for conflicting flags before it finds that this is no cache.
    Files.createFile(home.resolve("lib/local.aot"));

    Ran ran =
        withCache.run(directory, "echo a | %s='%s' wordmill count -".formatted(variable, flags));

    assertThat(ran.results()).isEqualTo("a\t1\n");
  }

  @Test
  void theSerialCollectorAndBothCompilersOutrankFlagsMeantForOtherPrograms() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            """
            export JAVA_TOOL_OPTIONS=-XX:+UseShenandoahGC
            WORDMILL_JAVA_OPTS='-XX:+PrintFlagsFinal -version' wordmill count -
            """);

    assertThat(ran.err())
        .containsPattern("UseSerialGC += true")
        .containsPattern("TieredStopAtLevel += 4")
        .contains("mixed mode")
        .doesNotContain("emulated-client");
  }

  @Test
  void devStdoutAsTheOutputIsStandardOutput() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            """
            echo a >in
            echo before; wordmill count -q in -o /dev/stdout; echo after
            wordmill count -q in --overwrite --output=/dev/fd/1 | cat
            """);

    assertThat(ran).isEqualTo(new Ran(0, "before\na\t1\nafter\na\t1\n", ""));
  }

  @Test
  void resultsTakeNoDescriptorThatTheUserHasOpened() throws Exception {
    Ran ran = wordmill.run(directory, "echo a >in; wordmill count /dev/fd/4 4<in 2>&-");

    assertThat(ran.results()).isEqualTo("a\t1\n");
  }

  @Test
  void aClosedStandardOutputIsAnErrorOnlyIfItIsWritten() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            "echo a >in; wordmill count -q in -o out >&-; cat out/part*; wordmill count in >&-");

    assertThat(ran.complaint(1)).contains("cannot write to standard output");
    assertThat(ran.out()).isEqualTo("a\t1\n");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs /sys, where not even root can write")
  void anUnwritableScratchDirectoryIsNotCalledFull() throws Exception {
    Ran ran = wordmill.run(directory, "seq 3000000 | TMPDIR=/sys wordmill count - --memory 16Mi");

    assertThat(ran.complaint(1))
        .contains("scratch files in /sys", "a directory that you can write to")
        .doesNotContain("space");
  }

  @Test
  void aPlainLocalCountLoadsNoLargeLibrary() throws Exception {
    Ran ran =
        wordmill.run(
            directory,
            """
            echo 'a é' >in
            WORDMILL_JAVA_OPTS=-Xlog:class+load:file=piped wordmill count in --top 1
            WORDMILL_JAVA_OPTS=-Xlog:class+load:file=stored wordmill count in -o out
            """);

    assertThat(ran.results()).isEqualTo("a\t1\n");
    for (String log : new String[] {"piped", "stored"}) {
      assertThat(Files.readAllLines(directory.resolve(log)))
          .anyMatch(line -> line.contains(" io.wordmill.engine.job.local.LocalJob "))
          .noneMatch(
              line ->
                  line.matches(
                      ".* (org.apache|org.netpreserve|io.wordmill.formats|io.wordmill.s3|software.amazon|io.fabric8|io.quarkus|com.fasterxml.jackson.databind|com.ibm.icu)\\..*"));
    }
  }
}
