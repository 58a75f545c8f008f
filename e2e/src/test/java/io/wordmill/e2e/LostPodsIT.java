package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.wordmill.crds.FailedAttempt;
import io.wordmill.crds.RunStatus;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import org.junit.jupiter.api.Test;

/** Pods and Jobs vanish, as they do on spot nodes and under garbage collectors. */
@OnCluster
final class LostPodsIT {
  @Test
  void aJobWithNoRetriesSurvivesAnEvictionInEachStage(Sandbox sandbox) {
    CountJob job = sandbox.job("evicted").sized(2, 1).with("retries: 0");
    Hold planner = job.holdPlanner();
    Hold mapper = job.holdMappers("0");
    Hold reducer = job.holdReducers("0");
    job.apply();

    evict(job, Stage.PLAN, planner);
    evict(job, Stage.MAP, mapper);
    evict(job, Stage.REDUCE, reducer);

    assertThat(job.awaitExactOutput().failedAttempts()).isZero();
  }

  private static void evict(CountJob job, Stage stage, Hold hold) {
    hold.awaitAttempts(1);
    assertThat(CLIENT.pods().resource(job.runningPod(stage, 0)).evict()).isTrue();
    hold.awaitAttempts(2);
    hold.release();
  }

  @Test
  void deletingFinishedPodsAndJobsDuringARunLosesNoCounter(Sandbox sandbox) {
    CountJob job = sandbox.job("collected").sized(3, 2);
    Hold mapper = job.holdMappers("2");
    Hold reducer = job.holdReducers("1");
    job.apply();

    job.awaitStatus("two maps", status -> status.map() != null && status.map().done() == 2);
    deleteSucceededPods(sandbox, 3);
    mapper.release();
    job.awaitStatus("one reduce", status -> status.reduce().done() == 1);
    deleteSucceededPods(sandbox, 2);
    sandbox.kubectl("delete", "jobs", "--selector", "wordmill.io/stage in (plan, map)");
    reducer.release();

    job.awaitExactOutput();
    assertThat(sandbox.jobsEver()).hasSize(3);
    assertThat(sandbox.podsEver()).hasSize(1 + 3 + 2);
  }

  private static void deleteSucceededPods(Sandbox sandbox, int count) {
    var pods =
        CLIENT.pods().inNamespace(sandbox.namespace()).withField("status.phase", "Succeeded");
    await(count + " pods to succeed").until(() -> pods.list().getItems().size() == count);
    pods.delete();
    await("them to go").until(() -> pods.list().getItems().isEmpty());
  }

  @Test
  void aRunningStageWhoseJobIsDeletedIsRunAgain(Sandbox sandbox) {
    CountJob job = sandbox.job("interrupted").sized(2, 1);
    Hold mapper = job.holdMappers("1");
    job.apply();

    mapper.awaitAttempts(1);
    sandbox.kubectl("delete", "jobs", "--selector", "wordmill.io/stage=map");
    mapper.awaitAttempts(2);
    mapper.release();

    job.awaitExactOutput();
  }

  @Test
  void deletingTheChildrenOfAFinishedJobStartsNothing(Sandbox sandbox) {
    CountJob job = sandbox.job("finished").sized(1, 1).apply();
    RunStatus before = job.awaitExactOutput();

    sandbox.kubectl("delete", "jobs", "--all", "--cascade=foreground");
    // Once the operator has answered a later edit, it has also seen the deletions.
    job.with("map: {parallelism: 7}").apply();

    RunStatus after = job.awaitExactOutput();
    assertThat(after.observedGeneration()).isEqualTo(before.observedGeneration() + 1);
    assertThat(after.completionTime()).isEqualTo(before.completionTime());
    assertThat(sandbox.kubectl("get", "jobs,pods", "--output", "name")).isEmpty();
    assertThat(sandbox.jobsEver()).hasSize(3);
  }

  @Test
  void aTaskThatMakesNoProgressEndsItselfAndIsRetried(Sandbox sandbox) {
    CountJob job = sandbox.job("stalled").sized(1, 1).with("stallSeconds: 30");
    Hold mapper = job.holdMappers("0");
    job.apply();

    mapper.awaitAttempts(2);
    mapper.release();

    assertThat(job.awaitExactOutput().recentFailures())
        .extracting(FailedAttempt::stage, FailedAttempt::reason)
        .contains(tuple("map", "Stalled"));
  }
}
