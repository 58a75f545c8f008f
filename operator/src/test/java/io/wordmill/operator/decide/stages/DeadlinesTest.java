package io.wordmill.operator.decide.stages;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.COMMITTED;
import static io.wordmill.spec.Stage.MAP;
import static io.wordmill.spec.Stage.REDUCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.operator.decide.Scene;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DeadlinesTest {
  @TestFactory
  Stream<DynamicTest> onlyActiveTimeCounts() {
    return Stream.of(
        row("within the deadline", s -> aMinute(s).after(59), "Mapping: wait"),
        row("at the deadline", s -> aMinute(s).after(60), "Failed DeadlineExceeded: delete map"),
        row(
            "while suspended",
            s -> aMinute(s).edit("suspend: true").settle().after(600),
            "Suspended: wait"),
        row("while queued", s -> aMinute(s).queued(MAP, true).settle().after(600), "Queued: wait"),
        row(
            "after a long queue",
            s ->
                aMinute(s)
                    .after(40)
                    .queued(MAP, true)
                    .settle()
                    .after(600)
                    .queued(MAP, false)
                    .settle()
                    .after(19),
            "Mapping: wait"),
        row(
            "the time before the queue is not forgotten",
            s ->
                aMinute(s)
                    .after(40)
                    .queued(MAP, true)
                    .settle()
                    .after(600)
                    .queued(MAP, false)
                    .settle()
                    .after(20),
            "Failed DeadlineExceeded: delete map"),
        row(
            "a commit that is seen late still completes",
            s -> aMinute(s).recorded(MAP, "0-2").settle().succeeds(REDUCE, 0, COMMITTED).after(600),
            "Complete: wait, released"));
  }

  @Test
  void theOperatorWakesAtTheDeadline() {
    Scene scene = aMinute(new Scene()).running(MAP, 0).after(10);

    assertThat(scene.decide().recheckAt()).contains(scene.observe().now().plusSeconds(50));
  }

  private static Scene aMinute(Scene scene) {
    return scene.edit("activeDeadlineSeconds: 60").mapping();
  }
}
