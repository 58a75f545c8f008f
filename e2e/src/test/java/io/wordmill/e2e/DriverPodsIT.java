package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Corpus;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Programs;
import io.wordmill.e2e.harness.Sandbox;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The manifests in manifests/driver, as they are shipped. */
@OnCluster
final class DriverPodsIT {
  private final Corpus corpus = Corpus.random(1, 1);

  @Test
  void theJobRunsAProgramAndNoJobOutlivesItsPod(Sandbox sandbox) throws IOException {
    Programs programs = install(sandbox);
    sandbox.kubectl(
        "create",
        "configmap",
        "program",
        "--from-file=program.jar=examples/target/wordmill-examples.jar");
    sandbox.hdfs().write("/data/books/book", corpus.files().getFirst().getBytes(UTF_8));
    Hold mapper = programs.holdMappersUnder("/data");

    sandbox.kubectl("apply", "-f", "manifests/driver/job.yaml");
    mapper.awaitAttempts(1);
    Cluster.kill(programs.runningPod("job-name", "word-count"));
    await("the job of the killed driver to go").until(() -> programs.jobs().isEmpty());
    mapper.release();
    assertThat(sandbox.hdfs().list("/data")).noneMatch(name -> name.startsWith(".wordmill-"));
    assertThat(sandbox.hdfs().list("/data/counts")).isEmpty();

    sandbox.kubectl("delete", "job", "word-count");
    sandbox.kubectl("apply", "-f", "manifests/driver/job.yaml");
    sandbox.kubectl("wait", "job/word-count", "--for=condition=Complete", "--timeout=4m");
    assertHasCounts(sandbox, "/data/counts");
    assertThat(sandbox.kubectl("logs", "job/word-count"))
        .contains("Map output records=" + corpus.words());
  }

  @Test
  void theCronJobCountsYesterday(Sandbox sandbox) throws IOException {
    var _ = install(sandbox);
    // Today's too, in case midnight comes first.
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    for (LocalDate day : List.of(today.minusDays(1), today)) {
      sandbox.hdfs().write("/data/logs/" + day + "/log", corpus.files().getFirst().getBytes(UTF_8));
    }
    sandbox.kubectl("apply", "-f", "manifests/driver/cronjob.yaml");
    sandbox.kubectl("create", "job", "tonight", "--from=cronjob/nightly-count");
    sandbox.kubectl("wait", "job/tonight", "--for=condition=Complete", "--timeout=4m");

    List<String> days = sandbox.hdfs().list("/data/log-counts");
    assertThat(days)
        .singleElement()
        .isIn(today.minusDays(1).toString(), LocalDate.now(ZoneOffset.UTC).minusDays(1).toString());
    assertHasCounts(sandbox, "/data/log-counts/" + days.getFirst());
  }

  private static Programs install(Sandbox sandbox) throws IOException {
    Programs programs = sandbox.programs();
    sandbox.hdfs().share("/data");
    sandbox.kubectl("create", "configmap", "hadoop-conf", "--from-file=" + programs.confDir());
    sandbox.kubectl("apply", "-f", "manifests/driver/rbac.yaml");
    return programs;
  }

  private void assertHasCounts(Sandbox sandbox, String output) {
    assertThat(sandbox.hdfs().list(output)).contains("_SUCCESS");
    assertThat(sandbox.hdfs().read(output + "/part-r-00000"))
        .asString(UTF_8)
        .isEqualTo(corpus.parts(1).getFirst());
  }
}
