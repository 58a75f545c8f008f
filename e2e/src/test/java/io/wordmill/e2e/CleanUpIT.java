package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static io.wordmill.e2e.harness.Waiting.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.crds.Phase;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Command;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A run that will not finish leaves no work directory, and its deletion always ends. */
@OnCluster
final class CleanUpIT {
  @Test
  void deletingARunningJobRemovesItsPodsAndWorkDirectory(Sandbox sandbox) {
    CountJob job = sandbox.job("deleted").applyAndHoldInMap();

    job.resource().delete();

    await("the deletion").until(() -> job.resource().get() == null);
    assertThat(job.entries()).containsExactly("in");
    await("its children to go").until(() -> sandbox.kubectl("get", "jobs,pods").isEmpty());
  }

  @Test
  void aFailedMapperLeavesTheOldOutputAndNoWorkDirectory(Sandbox sandbox) {
    CountJob job = sandbox.job("garbled").with("output: {overwrite: true}");
    job.file("in/latin1.txt", "a café".getBytes(ISO_8859_1));
    job.file("out/_SUCCESS", new byte[0]).file("out/part-r-00000", "old\t1\n".getBytes(UTF_8));

    Condition failed = job.apply().awaitCondition(Condition.FAILED);

    assertThat(failed.reason()).isEqualTo("MalformedInput");
    assertThat(failed.message()).contains("latin1.txt");
    assertThat(job.awaitCleanUp().leftBehind()).isEmpty();
    assertThat(job.entries()).containsExactly("in", "out");
    assertThat(job.parts()).containsExactly("old\t1\n");
  }

  @Test
  void aKilledTaskWithNoRetriesFailsTheJob(Sandbox sandbox) {
    CountJob job = sandbox.job("spent").with("retries: 0").applyAndHoldInMap();

    Cluster.kill(job.runningPod(Stage.MAP, 0));

    assertThat(job.awaitCondition(Condition.FAILED).reason()).isEqualTo("WorkerDied");
    job.awaitCleanUp();
    assertThat(job.entries()).containsExactly("in");
  }

  @Test
  void aDeadlineEndsARunButNotAJobThatIsSuspended(Sandbox sandbox) {
    CountJob suspended = sandbox.job("suspended").sized(1, 1);
    suspended.with("{suspend: true, activeDeadlineSeconds: 1}").apply();
    suspended.awaitCondition(Condition.SUSPENDED);
    CountJob late = sandbox.job("late").applyAndHoldInMap();

    late.with("activeDeadlineSeconds: 5").apply();

    assertThat(late.awaitCondition(Condition.FAILED).reason()).isEqualTo("DeadlineExceeded");
    late.awaitCleanUp();
    assertThat(late.entries()).containsExactly("in");
    assertThat(suspended.status().phase()).isEqualTo(Phase.Suspended);
  }

  @Test
  void aDeletedNamespaceIsGoneWithinAMinuteAndWordmillCleanRemovesWhatItLeft(Sandbox sandbox) {
    CountJob job = sandbox.job("doomed").applyAndHoldInMap();
    String workDirectory = job.status().workDirectory().path();

    CLIENT.namespaces().withName(sandbox.namespace()).delete();

    await("the namespace to go")
        .atMost(Duration.ofSeconds(60))
        .until(() -> CLIENT.namespaces().withName(sandbox.namespace()).get() == null);
    assertThat(Operator.log()).contains(workDirectory);
    Command clean = Cluster.run("./wordmill", "clean", workDirectory).succeeded();
    assertThat(clean.out()).contains(workDirectory);
    assertThat(job.entries()).containsExactly("in");
  }
}
