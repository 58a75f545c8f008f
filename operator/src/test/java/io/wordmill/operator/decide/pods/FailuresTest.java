package io.wordmill.operator.decide.pods;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.spec.Stage.MAP;
import static io.wordmill.spec.Stage.PLAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.crds.RunStatus;
import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Reason;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class FailuresTest {
  @TestFactory
  Stream<DynamicTest> whatEndsARun() {
    return Stream.of(
        row(
            "a permanent error, at once",
            s -> s.mapping().fails(MAP, 1, Reason.InputDamaged, "cut"),
            "Failed InputDamaged: create clean 1/1"),
        row(
            "not a passing one",
            s -> s.mapping().fails(MAP, 1, Reason.StorageFailed, "no route"),
            "Mapping: wait"),
        row(
            "until the retries are spent",
            s -> s.mapping().fails(MAP, 1, Reason.StorageFailed, "no route").outOfRetries(MAP),
            "Failed StorageFailed: create clean 1/1"),
        row(
            "the cause outlives the pod",
            s ->
                s.mapping()
                    .fails(MAP, 1, Reason.Stalled, "stuck")
                    .settle()
                    .withoutPods()
                    .outOfRetries(MAP),
            "Failed Stalled: create clean 1/1"),
        row(
            "a kill with no report",
            s -> s.mapping().exits(MAP, 1, 137, "Error", "{\"spl").outOfRetries(MAP),
            "Failed WorkerDied: create clean 1/1"),
        row(
            "repeated OOM kills",
            s -> s.mapping().exits(MAP, 1, 137, "OOMKilled", null).outOfRetries(MAP),
            "Failed OutOfMemory: create clean 1/1"),
        row(
            "not a mapper whose report is other JSON",
            s -> s.mapping().exits(MAP, 1, 0, "Completed", "{}"),
            "Mapping: wait"),
        row(
            "a Job that failed unseen",
            s -> s.mapping().outOfRetries(MAP),
            "Failed WorkerDied: create clean 1/1"),
        row(
            "a planner that says nothing",
            s -> s.settle().exits(PLAN, 0, 0, "Completed", null),
            "Failed InternalError: create clean 1/1"),
        row(
            "not an evicted pod, whatever it says",
            s -> s.mapping().fails(MAP, 1, Reason.WorkDirectoryLost, "gone").evicted(),
            "Mapping: wait"),
        row(
            "not a late attempt of an earlier stage",
            s -> s.reducing().fails(MAP, 1, Reason.WorkDirectoryLost, "gone"),
            "Reducing: wait"));
  }

  @Test
  void evictedAndDismissedPodsAreNoFailedAttempts() {
    RunStatus status =
        new Scene()
            .mapping()
            .exits(MAP, 0, 143, "Error", null)
            .evicted()
            .exits(MAP, 1, 143, "Error", null)
            .dismissed()
            .status();

    assertThat(status.failedAttempts()).isZero();
    assertThat(status.recentFailures()).isEmpty();
  }

  @Test
  void aFileNameCannotDriveTheTerminalThatShowsTheStatus() {
    RunStatus status =
        new Scene().mapping().fails(MAP, 0, Reason.InputDamaged, "a\033[2J\nb.gz is cut").status();

    assertThat(status.holding(Condition.FAILED).orElseThrow().message())
        .isEqualTo("a [2J b.gz is cut");
  }
}
