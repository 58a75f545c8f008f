package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Programs.DETACHED;
import static io.wordmill.e2e.harness.Programs.SAMPLE;
import static io.wordmill.e2e.harness.Waiting.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Labels;
import io.wordmill.crds.Phase;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Command;
import io.wordmill.e2e.harness.Corpus;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Programs;
import io.wordmill.e2e.harness.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code wordmill jar --cluster} gives LocalJobRunner's results. */
@OnCluster
final class ProgramsIT {
  @ParameterizedTest
  @ValueSource(strings = {"WordCount", "SplitOnSpace", "Skills"})
  void anExampleGivesHadoopsBytes(String example, Sandbox sandbox) throws IOException {
    sandbox
        .programs()
        .input(
            List.of(
                Files.readString(Path.of("examples/skills/input/people.tsv"))
                    + Corpus.random(1, 1).files().getFirst()))
        .assertSameOutput("hadoop jar $EXAMPLES io.wordmill.examples." + example + " in out");
  }

  /** No two words have the same count, as their order would be the order of values. */
  @Test
  void grepRunsItsTwoJobs(Sandbox sandbox) throws IOException {
    Programs programs =
        sandbox.programs().input(List.of("mill mull mill\nwheat\n", "mall mill mull\n"));
    programs.assertSameOutput("hadoop jar $HADOOPS grep in out 'm.ll'");
    assertThat(programs.jobs())
        .hasSize(2)
        .allMatch(job -> job.getStatus().phase() == Phase.Complete);
  }

  @Test
  void secondarySortGoesThroughAnHaNameservice(Sandbox sandbox) throws IOException {
    Random random = new Random(1);
    URI active = sandbox.hdfs().servers().uri();
    sandbox
        .programs()
        .site(
            Map.of(
                "fs.defaultFS",
                "hdfs://mill",
                "dfs.nameservices",
                "mill",
                "dfs.ha.namenodes.mill",
                "down,up",
                "dfs.namenode.rpc-address.mill.down",
                active.getHost() + ":1",
                "dfs.namenode.rpc-address.mill.up",
                active.getAuthority(),
                "dfs.client.failover.proxy.provider.mill",
                ConfiguredFailoverProxyProvider.class.getName()))
        .input(
            List.of(
                Stream.generate(() -> random.nextInt(-50, 50) + " " + random.nextInt() + "\n")
                    .limit(3_000)
                    .collect(joining())))
        .assertSameOutput("hadoop jar $HADOOPS secondarysort in out");
  }

  @Test
  void packedSplitsRunAsIfAloneWithCachedFilesManyOutputsAndAllTheirCounters(Sandbox sandbox)
      throws IOException {
    List<String> files =
        IntStream.range(0, 20)
            .mapToObj(
                file ->
                    IntStream.range(0, 50)
                        .mapToObj(word -> "w" + (50 * file + word))
                        .collect(joining(" ", "the ", "\n")))
            .toList();
    Programs programs = sandbox.programs().input(files);

    HealthHistory health = HealthHistory.of(sandbox, "MapReduceJob");
    String script =
        """
            echo the >stop
            hadoop jar $SAMPLE %s -files stop -D wordmill.map.pods=2 -D mapreduce.job.reduces=2 \\
              -D mapreduce.map.java.opts='-Dsample=set -XX:+UseParallelGC -XX:MaxPermSize=64m'
            """
            .formatted(SAMPLE);
    Command driver = programs.onPods(script).succeeded();
    // Only LocalJobRunner has this limit, and takes it only from the site's files.
    programs.site("mapred-site.xml", Map.of("mapreduce.job.counters.max", "2000"));
    programs.assertHasHadoopsOutput(script);

    assertThat(programs.digests(programs.home() + "/out"))
        .containsKeys("/2/part-r-00000", "/4/part-r-00001");
    assertThat(driver.err())
        .contains("map 100% reduce 100%", "tasks seen=20\n", "option set=20\n")
        .doesNotContain("\tthe=");
    assertThat(driver.err().lines().filter(line -> line.matches("\\s+w\\d+=1"))).hasSize(1_000);
    assertThat(health.inArgo()).containsExactly("Progressing", "Healthy");
    assertThat(health.inFlux()).containsExactly("InProgress", "Current");
    assertThat(sandbox.kubectl("get", "mrj")).containsPattern("Complete +2/2 +2/2 +job_");
    assertThat(sandbox.podsEver())
        .hasSize(6)
        .allMatch(pod -> !pod.getSpec().getAutomountServiceAccountToken());
  }

  @Test
  void aJobsVariablesReachItsTasksAndNothingInKubernetes(Sandbox sandbox) throws IOException {
    Programs programs = sandbox.programs().input(List.of("mill\n"));

    Command driver =
        programs
            .onPods(
                "hadoop jar $SAMPLE "
                    + SAMPLE
                    + " -D mapreduce.map.env=SAMPLE=s3cret,TZ=Asia/Tokyo")
            .succeeded();

    assertThat(driver.err()).contains("variable s3cret in Asia/Tokyo=1\n");
    assertThat(sandbox.visibleState()).doesNotContain("s3cret");
  }

  @Test
  void aProgramThatWasWrittenForYarnFindsItsSiteAndMayExitBeforeItsJobEnds(Sandbox sandbox)
      throws IOException {
    String options =
        "-Xmx200m -Dsample='two words' -XX:OnOutOfMemoryError='kill -9 %p' -Djava.io.tmpdir=./tmp"
            + " -XX:+UseConcMarkSweepGC -XX:+PrintGCTimeStamps -Xloggc:<LOG_DIR>/@taskid@.gc";
    Programs programs =
        sandbox
            .programs()
            .site(
                Map.of("fs.defaultFS", sandbox.hdfs().servers().uri().toString(), "sample", "site"))
            .site("mapred-site.xml", Map.of("mapred.child.java.opts", options))
            .input(List.of("mill\n"));

    Command driver = programs.onPods("hadoop jar $SAMPLE " + DETACHED + " in out go").succeeded();

    assertThat(driver.err()).contains("Waiting for its jobs to end");
    assertThat(sandbox.hdfs().list(programs.home())).containsExactly("go", "in", "out");
    assertThat(sandbox.hdfs().list(programs.home() + "/out")).contains("_SUCCESS");
    assertThat(sandbox.hdfs().read(programs.home() + "/out/_seen-m-00000"))
        .asString(UTF_8)
        .isEqualTo("site, two words\n");
  }

  @Test
  void aDriverSaysWhyItsJobWaitsAndCanBeStoppedAfterItsProgramHasExited(Sandbox sandbox)
      throws IOException {
    Programs programs = sandbox.programs().input(List.of("mill\n"));

    Command driver =
        programs.onPods(
            """
            echo '  suspend: true' >>pods.yaml
            "${runner[@]}" $SAMPLE %s in out 2>log &
            until grep -q 'Waiting for its jobs' log && grep -q Suspended log; do kill -0 $!; sleep 0.2; done
            kill -TERM $!; wait $!
            """
                .formatted(DETACHED));

    assertThat(driver.exitCode()).isEqualTo(143);
    await("the job to go").until(() -> programs.jobs().isEmpty());
    assertThat(sandbox.hdfs().list(programs.home())).containsExactly("in");
  }

  @Test
  void aStackTraceReachesTheDriverAndOnlyItsFramesReachTheLog(Sandbox sandbox) throws IOException {
    Programs programs = sandbox.programs().input(List.of("throw-secret\n"));
    Command driver =
        programs.onPods("hadoop jar $SAMPLE " + SAMPLE + " -D mapreduce.map.maxattempts=1");

    String[] trace = {"IllegalStateException: cannot map throw-secret", "Sample$Words.map("};
    assertThat(driver.exitCode()).isEqualTo(3);
    assertThat(driver.err()).contains(trace);
    assertThat(sandbox.kubectl("logs", "--selector", Labels.STAGE + "=map", "--tail=-1"))
        .contains("IllegalStateException", "Sample$Words.map(")
        .doesNotContain("throw-secret");
    assertThat(sandbox.kubectl("get", "mrj,jobs,pods,events", "-o", "yaml"))
        .contains("ProgramFailed", "IllegalStateException")
        .doesNotContain(trace)
        .doesNotContain("throw-secret");
    assertThat(sandbox.hdfs().list(programs.home())).containsExactly("in", "out");
    assertThat(sandbox.hdfs().list(programs.home() + "/out")).isEmpty();
  }

  @Test
  void aTaskThatExitsOrHangsIsTriedAgainAndOneThatAlwaysFailsMayBeTolerated(Sandbox sandbox)
      throws IOException {
    Programs programs = sandbox.programs().input(List.of("exit\n", "hang\n", "throw\n"));
    Command driver =
        programs
            .onPods(
                "hadoop jar $SAMPLE "
                    + SAMPLE
                    + " -D mapreduce.task.timeout=30000 -D mapreduce.map.maxattempts=2 -D mapreduce.map.failures.maxpercent=34")
            .succeeded();
    assertThat(driver.err())
        .contains("the task called System.exit", "timed out after 30000 ms", "Failed map tasks=4");
    assertThat(sandbox.hdfs().read(programs.home() + "/out/4/part-r-00000"))
        .asString(UTF_8)
        .isEqualTo("exit\t1\nhang\t1\n");
  }

  /** Ctrl-C signals the whole process group. */
  @ParameterizedTest
  @ValueSource(strings = {"-INT -- -$!", "-KILL $!"})
  void aJobEndsWithItsDriverAndLeavesNothing(String signal, Sandbox sandbox) throws IOException {
    Programs programs = sandbox.programs().input(List.of("mill\n"));
    Hold mapper = programs.holdMappers();
    CompletableFuture<Command> driver =
        programs.startOnPods(
            """
            mkfifo go
            setsid env --default-signal=INT "${runner[@]}" $SAMPLE %s &
            cat go; kill %s; wait $!
            """
                .formatted(SAMPLE, signal));
    mapper.awaitAttempts(1);
    String name = programs.jobs().getFirst().getMetadata().getName();
    String home = sandbox.hdfs().servers().uri() + programs.home();
    assertThat(Cluster.run("./wordmill", "clean", home).succeeded().out())
        .contains("the MapReduceJob " + sandbox.namespace() + "/" + name + " is still running");
    assertThat(
            Cluster.run("./wordmill", "status", name, "-n", sandbox.namespace()).succeeded().out())
        .containsSubsequence("Mapping", "plan 0", "map 0");

    Files.writeString(programs.directory().resolve("go"), "");
    assertThat(driver.join().exitCode()).isIn(130, 137);
    await("the job to go").until(() -> programs.jobs().isEmpty());
    assertThat(sandbox.hdfs().list(programs.home())).containsExactly("in", "out");
    assertThat(sandbox.hdfs().list(programs.home() + "/out")).isEmpty();
  }

  @Test
  void mistakesAreNamedAndLeaveNothing(Sandbox sandbox) throws IOException {
    Programs programs = sandbox.programs();
    assertThat(programs.onPods("hadoop jar $HADOOPS wordcount file:$PWD/pods.yaml out").err())
        .contains("pods cannot reach file:");
    Command typo =
        programs.onPods("echo '  retrys: 1' >>pods.yaml; hadoop jar $HADOOPS wordcount in out");
    assertThat(typo.exitCode()).isOne();
    assertThat(typo.err()).contains("unknown field \"spec.retrys\"").doesNotContain("\tat ");
    assertThat(programs.jobs()).isEmpty();
    assertThat(sandbox.hdfs().list(programs.home())).isEmpty();
  }

  /** LocalJobRunner gives teragen one map, whatever is asked, and terasort samples by file. */
  @Test
  @Tag("chaos")
  void aGigabyteIsGeneratedSortedAndValidated(Sandbox sandbox) throws IOException {
    Programs programs = sandbox.programs();
    sandbox.atEnd(
        () ->
            List.of("", "-hadoop")
                .forEach(suffix -> sandbox.hdfs().delete(programs.home() + suffix)));
    String options = " -D dfs.replication=1 -D mapreduce.job.running.map.limit=2 ";
    programs.assertSameOutput(
        """
        hadoop jar $HADOOPS teragen %1$s -D mapreduce.job.maps=1 10000000 rows
        hadoop jar $HADOOPS terasort %1$s -D mapreduce.job.reduces=2 rows sorted
        hadoop jar $HADOOPS teravalidate %1$s sorted out
        """
            .formatted(options));
    assertThat(sandbox.hdfs().read(programs.home() + "/out/part-r-00000"))
        .asString(UTF_8)
        .matches("checksum\t\\p{XDigit}+\n");
    for (String directory : List.of("/rows", "/sorted")) {
      assertThat(programs.digests(programs.home() + directory))
          .isEqualTo(programs.digests(programs.home() + "-hadoop" + directory));
    }
  }
}
