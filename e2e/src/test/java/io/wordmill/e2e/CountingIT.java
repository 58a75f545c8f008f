package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.Event;
import io.wordmill.crds.Condition;
import io.wordmill.crds.FailedAttempt;
import io.wordmill.crds.RunStatus;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import org.junit.jupiter.api.Test;

/** The main path: from {@code kubectl apply} to part files on HDFS, or to a named cause. */
@OnCluster
final class CountingIT {
  @Test
  void runsAPodPerSplitAndPerPartitionAndWritesHadoopsOutput(Sandbox sandbox) {
    CountJob job = sandbox.job("books").sized(4, 3).apply();

    RunStatus status = job.awaitExactOutput();

    assertThat(job.podsEver(Stage.PLAN)).hasSize(1);
    assertThat(job.podsEver(Stage.MAP)).hasSize(4);
    assertThat(job.podsEver(Stage.REDUCE)).hasSize(3);
    assertThat(status.failedAttempts()).isZero();
    assertThat(status.completionTime()).isAfterOrEqualTo(status.startTime());
    assertThat(sandbox.kubectl("get", "wcj", "--no-headers").split("\\s+"))
        .startsWith("books", "Complete", "4/4", "3/3", String.valueOf(job.corpus().words()));
    assertThat(sandbox.kubectl("logs", "--selector", "wordmill.io/job=books", "--tail=-1"))
        .doesNotContainIgnoringCase("warning")
        .doesNotContain("[aot]");
  }

  @Test
  void retriesOnlyTheMapperAndTheReducerThatWereKilledMidTask(Sandbox sandbox) {
    CountJob job = sandbox.job("killed").sized(3, 2);
    Hold mapper = job.holdMappers("1");
    Hold reducer = job.holdReducers("1");
    job.apply();

    mapper.awaitAttempts(1);
    Cluster.kill(job.runningPod(Stage.MAP, 1));
    mapper.release();
    reducer.awaitAttempts(1);
    Cluster.kill(job.runningPod(Stage.REDUCE, 1));
    reducer.release();

    assertThat(job.awaitExactOutput().recentFailures())
        .extracting(FailedAttempt::stage, FailedAttempt::index)
        .containsExactly(tuple("map", 1), tuple("reduce", 1));
    assertThat(job.podsEver(Stage.MAP)).hasSize(4);
    assertThat(job.podsEver(Stage.REDUCE)).hasSize(3);
  }

  @Test
  void aMissingInputFailsWithoutARetryAndIsNamedInStatusAndAnEvent(Sandbox sandbox) {
    CountJob job = sandbox.job("missing").apply();

    Condition failed = job.awaitCondition(Condition.FAILED);

    assertThat(failed.reason()).isEqualTo("InputNotFound");
    assertThat(failed.message()).contains(job.uri() + "/in");
    assertThat(job.podsEver(Stage.PLAN)).hasSize(1);
    await("the event")
        .untilAsserted(
            () ->
                assertThat(job.events())
                    .extracting(Event::getType, Event::getReason, Event::getMessage)
                    .contains(tuple("Warning", failed.reason(), failed.message())));
  }

  @Test
  void anExistingOutputIsKeptUntilARunAsksToOverwriteIt(Sandbox sandbox) {
    CountJob job = sandbox.job("again").sized(1, 1);
    job.file("out/_SUCCESS", new byte[0]).file("out/part-r-00007", "old\t1\n".getBytes(UTF_8));

    assertThat(job.apply().awaitCondition(Condition.FAILED).reason()).isEqualTo("OutputExists");
    assertThat(job.parts()).containsExactly("old\t1\n");

    job.with("{runId: second, output: {overwrite: true}}").apply().awaitExactOutput();
  }
}
