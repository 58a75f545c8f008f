package io.wordmill.operator.decide.ending;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.COMMITTED;
import static io.wordmill.spec.Stage.PLAN;
import static io.wordmill.spec.Stage.REDUCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Reason;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RetentionTest {
  @TestFactory
  Stream<DynamicTest> finishedJobsAreRemovedAndNeverRunAgain() {
    return Stream.of(
        row("they stay for an hour", s -> s.complete().after(3_599), "Complete: wait, released"),
        row(
            "and then go",
            s -> s.complete().after(3_600),
            "Complete: delete map plan reduce, released"),
        row(
            "for good",
            s -> s.complete().after(3_600).settle().edit("retries: 5"),
            "Complete: wait, released"),
        row(
            "the time can be changed afterwards",
            s -> s.complete().edit("retentionSeconds: 0"),
            "Complete: delete map plan reduce, released"),
        row(
            "reducers that linger after the commit go soon",
            s ->
                s.reducing()
                    .unschedulable(REDUCE, 1)
                    .succeeds(REDUCE, 0, COMMITTED)
                    .settle()
                    .after(30),
            "Complete: delete reduce, released"),
        row(
            "those of a failed run go too",
            s -> s.settle().fails(PLAN, 0, Reason.InvalidSpec, "bad").settle().after(3_600),
            "Failed InvalidSpec: delete plan, released"));
  }

  @Test
  void theOperatorWakesWhenTheyAreDue() {
    Scene scene = new Scene().complete();

    assertThat(scene.decide().recheckAt()).contains(scene.observe().now().plusSeconds(3_600));
    assertThat(scene.withoutJobs().decide().recheckAt()).isEmpty();
  }
}
