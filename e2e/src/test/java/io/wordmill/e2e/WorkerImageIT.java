package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Labels;
import io.wordmill.crds.RunStatus;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A run has one worker image, whatever happens to the installation's. */
@OnCluster
@Isolated
final class WorkerImageIT {
  private static final String OTHER_IMAGE = "localhost/wordmill/worker:other";

  @Test
  void runsKeepTheirImageThroughAnUpgradeOrStartOverIfNothingTellsIt(Sandbox sandbox) {
    for (String node : Cluster.nodeNames()) {
      Cluster.NODES.ctr(node, "images", "tag", "--force", Operator.WORKER_IMAGE, OTHER_IMAGE);
    }
    CountJob recorded = sandbox.job("recorded").sized(1, 1);
    CountJob unrecorded = sandbox.job("unrecorded").sized(1, 1);
    CountJob unknown = sandbox.job("unknown").sized(1, 1);
    List<CountJob> jobs = List.of(recorded, unrecorded, unknown);
    List<Hold> mappers = jobs.stream().map(job -> job.holdMappers("0")).toList();
    jobs.forEach(CountJob::apply);
    mappers.forEach(hold -> hold.awaitAttempts(1));

    Operator.stop();
    forgetImage(sandbox, unrecorded);
    forgetImage(sandbox, unknown);
    sandbox.kubectl(
        "delete", "jobs", "--selector", Labels.JOB + "=unknown", "--cascade=foreground");
    Operator.install(1, Map.of("WORDMILL_WORKER_IMAGE", OTHER_IMAGE));
    mappers.forEach(Hold::release);

    assertRan(recorded, 1, Operator.WORKER_IMAGE);
    assertRan(unrecorded, 1, Operator.WORKER_IMAGE);
    assertRan(unknown, 2, OTHER_IMAGE);
  }

  @Test
  void aJobGoesOnOnceAWrongImageIsCorrected(Sandbox sandbox) {
    Operator.install(1, Map.of("WORDMILL_WORKER_IMAGE", "localhost/wordmill/worker:mistyped"));
    CountJob job = sandbox.job("corrected").sized(1, 1).apply();
    job.awaitBlocked("ImagePullFailed");

    Operator.install(1, Map.of());

    assertRan(job, 2, Operator.WORKER_IMAGE);
  }

  /** Leaves the status as release 0.1.0 wrote it. */
  private static void forgetImage(Sandbox sandbox, CountJob job) {
    sandbox.kubectl(
        "patch",
        "wcj/" + job.name(),
        "--subresource=status",
        "--type=merge",
        "--patch",
        "{\"status\": {\"workerImage\": null}}");
    assertThat(job.status().workerImage()).isNull();
  }

  private static void assertRan(CountJob job, int runNumber, String image) {
    RunStatus status = job.awaitExactOutput();
    assertThat(status.run().number()).isEqualTo(runNumber);
    assertThat(status.workerImage()).isEqualTo(image);
    for (Stage stage : List.of(Stage.PLAN, Stage.MAP, Stage.REDUCE)) {
      assertThat(job.podsEver(stage))
          .extracting(pod -> pod.getSpec().getContainers().getFirst().getImage())
          .containsExactly(image);
    }
  }
}
