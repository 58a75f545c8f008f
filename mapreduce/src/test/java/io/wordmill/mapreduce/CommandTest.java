package io.wordmill.mapreduce;

import static io.wordmill.engine.InstalledCommand.INTERRUPTIBLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.wordmill.mapreduce.JarCommand.Ran;
import io.wordmill.mapreduce.programs.Drivers;
import io.wordmill.mapreduce.programs.Faults;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code wordmill jar} as a user types it. */
@Timeout(300)
final class CommandTest {
  private static final String ANY =
      "wordmill jar \"$PROGRAMS\" '" + Drivers.Any.class.getName() + "'";

  @TempDir static Path home;
  private static JarCommand wordmill;
  @TempDir Path directory;

  @BeforeAll
  static void install() throws IOException {
    wordmill = JarCommand.in(home);
  }

  @Test
  void aProgramFindsAllThatHadoopWouldGiveItAndKeepsItsOutputAndExitCode() throws Exception {
    for (String name : List.of("inner", "libjar", "classpath", "archive")) {
      TestJobs.pack(
          directory.resolve(name + ".jar"), new Manifest(), Map.of(name, name.getBytes(UTF_8)));
    }
    Map<String, byte[]> entries =
        TestJobs.entries(Path.of("target/test-classes"), "io/wordmill/mapreduce/programs");
    entries.put("lib/inner.jar", Files.readAllBytes(directory.resolve("inner.jar")));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Drivers.Any.class.getName());
    TestJobs.pack(directory.resolve("my program.jar"), manifest, entries);

    Ran ran =
        wordmill.run(
            directory,
            """
            xml() { echo "<configuration><property><name>$1</name><value>$2</value></property></configuration>"; }
            mkdir conf extra
            mv classpath.jar extra/
            xml site site >conf/core-site.xml
            xml mapreduce.framework.name yarn >conf/mapred-site.xml
            xml conf conf >more.xml
            echo cached >cached.txt
            echo beside >beside.txt
            printf '%%s\\n' setting\\ {site,conf,define} resource\\ {inner,libjar,classpath} \\
              file\\ {alias,archive.jar/archive} path\\ {alias,beside.txt} \\
              {property,argument}\\ password >in
            export JAVA_TOOL_OPTIONS="'-Dpassword=a #\\"b\\\\n'"
            HADOOP_CONF_DIR=conf HADOOP_CLASSPATH='extra/*' wordmill jar 'my program.jar' \\
              -conf more.xml -fs file:/// -D define=define -D 'mapreduce.job.map.class=%s' \\
              -files 'cached.txt#alias' -libjars libjar.jar -archives archive.jar in out
            """
                .formatted(Drivers.Finder.class.getName()));

    assertThat(ran.code()).as(ran.err()).isEqualTo(42);
    assertThat(ran.out()).isEqualTo("from the driver\n");
    assertThat(Files.readString(directory.resolve("out/part-r-00000")).replace("\t1", ""))
        .isEqualTo(
            """
            argument password: false
            file alias: cached
            file archive.jar/archive: archive
            path alias: cached
            path beside.txt: beside
            property password: a #"b\\n
            resource classpath: classpath
            resource inner: inner
            resource libjar: libjar
            setting conf: conf
            setting define: define
            setting site: site
            """);
    assertThat(ran.err())
        .contains("printed by a task", "through SLF4J", "through Commons Logging", "through Log4j")
        .contains("INFO mapreduce.Job:  map 100% reduce 100%", "\t\tMap input records=12\n")
        .doesNotContain("LocalJobRunner", "Exception", "WARNING");
    assertThat(ran.err().lines().filter(line -> line.matches("\t\t(a long name, ){10}\\d+=1")))
        .hasSize(3_000);
    assertThat(directory.resolve("alias")).doesNotExist();
    assertThat(wordmill.temporary()).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          wordmill jar missing.jar Main                    | there is no jar at missing.jar
          echo text >a.jar; wordmill jar a.jar Main        | a.jar is not a jar
          wordmill jar "$PROGRAMS"                         | names no main class
          wordmill jar "$PROGRAMS" Any in out              | has no class Any. These have a main method: io.wordmill.
          wordmill jar "$PROGRAMS" java.lang.String        | String has no public static main method
          HADOOP_CONF_DIR=typo wordmill jar "$PROGRAMS" 'io.wordmill.mapreduce.programs.Drivers$Any' | HADOOP_CONF_DIR is typo
          """)
  void aWrongJarOrClassIsNamed(String script, String cause) throws Exception {
    Ran ran = wordmill.run(directory, script);

    assertThat(ran.code()).as(ran.err()).isEqualTo(2);
    assertThat(ran.err()).startsWith("wordmill: ").contains(cause).hasLineCount(1);
    assertThat(wordmill.temporary()).isEmptyDirectory();
  }

  @Test
  void ctrlCEndsTheTasksAndLeavesNothing() throws Exception {
    // With job control, the command has a process group of its own, as on a terminal.
    Process shell = startHanging("set -m; " + INTERRUPTIBLE + "%s & echo $! >group; wait $!");
    ProcessHandle task = awaitHangingTask();
    assertThat(
            new ProcessBuilder("bash", "-c", "kill -INT -- -$(<group)")
                .directory(directory.toFile())
                .start()
                .waitFor())
        .isZero();

    Ran ran = wordmill.await(shell);
    assertThat(ran.code()).as(ran.err()).isEqualTo(130);
    assertThat(task.isAlive()).isFalse();
    assertThat(directory.resolve("out")).isEmptyDirectory();
    assertThat(wordmill.temporary()).isEmptyDirectory();
  }

  @Test
  void afterKillTheTasksEndAndTheNextRunCleansUp() throws Exception {
    Process driver = startHanging("exec %s");
    ProcessHandle task = awaitHangingTask();
    driver.destroyForcibly().waitFor();

    // Without an init process, nothing reaps the orphan. It then has no command any more.
    await().atMost(Duration.ofMinutes(1)).until(() -> task.info().command().isEmpty());
    assertThat(directory.resolve("out").toFile().list()).containsExactly("_temporary");
    assertThat(wordmill.temporary()).isNotEmptyDirectory();

    Ran next =
        wordmill.run(
            directory,
            "echo throw9 >in; %s -D mapreduce.map.maxattempts=1 %s in again"
                .formatted(ANY, faults()));
    assertThat(wordmill.temporary()).isEmptyDirectory();
    assertThat(next.code()).isEqualTo(3);
    assertThat(next.err())
        .containsOnlyOnce("IllegalStateException: thrown on purpose")
        .contains(
            "Status : FAILED",
            "\tat " + Faults.class.getName() + ".obey(",
            "failed with state FAILED");
  }

  /** The values take 72 MB as items, and the tasks' static fields 160 MB. */
  @Test
  void aSmallHeapIsEnoughForAnyNumberOfValuesAndTasks() throws Exception {
    assertThat(flood(20, 600_000, "-Xmx96m -XX:TieredStopAtLevel=1")).isEqualTo("key\t6000000\n");
  }

  @Test
  @Tag("flood")
  @Timeout(1200)
  void oneKeyMayHaveABillionValues() throws Exception {
    assertThat(flood(2, 500_000_000, "-Xmx256m")).isEqualTo("key\t500000000\n");
  }

  private String flood(int tasks, int values, String flags) throws Exception {
    TestJobs.input(
        directory.resolve("in"), Collections.nCopies(tasks, values + "\n").toArray(String[]::new));
    Ran ran =
        wordmill.run(
            directory,
            """
            WORDMILL_JAVA_OPTS='%s -XX:ActiveProcessorCount=2' %s -D 'mapreduce.job.map.class=%s' \\
              -D mapreduce.job.reduce.class=org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer \\
              -D mapreduce.map.maxattempts=1 -D mapreduce.task.io.sort.mb=4 in out
            """
                .formatted(flags, ANY, Drivers.Flood.class.getName()));
    assertThat(ran.code()).as(ran.err()).isEqualTo(42);
    assertThat(ran.err()).contains("Reduce input records=" + (long) tasks * values);
    return Files.readString(directory.resolve("out/part-r-00000"));
  }

  /** Its maps finish, and a reducer hangs with some of its output written. */
  private Process startHanging(String around) throws IOException {
    TestJobs.input(directory.resolve("signals"));
    Files.writeString(directory.resolve("in"), "a\nb\nreduce hang9\n");
    return wordmill.start(
        directory,
        around.formatted(
            "%s %s -D mapreduce.job.reduces=3 -D %s=signals in out"
                .formatted(ANY, faults(), Faults.SIGNALS)));
  }

  private ProcessHandle awaitHangingTask() {
    File signals = directory.resolve("signals").toFile();
    await().atMost(Duration.ofMinutes(2)).until(() -> signals.list().length > 0);
    return ProcessHandle.of(Long.parseLong(signals.list()[0])).orElseThrow();
  }

  private static String faults() {
    return "-D 'mapreduce.job.map.class=%s' -D 'mapreduce.job.reduce.class=%s'"
        .formatted(Faults.FaultyMapper.class.getName(), Faults.FaultyReducer.class.getName());
  }
}
