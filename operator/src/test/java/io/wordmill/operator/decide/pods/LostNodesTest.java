package io.wordmill.operator.decide.pods;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.spec.Stage.MAP;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.operator.decide.Scene;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class LostNodesTest {
  @TestFactory
  Stream<DynamicTest> anEvictedPodIsGivenUpWhenItsNodeStaysSilent() {
    return Stream.of(
        row(
            "its kubelet gets a moment",
            s -> s.mapping().running(MAP, 0).evicted().after(14),
            "Mapping: wait"),
        row(
            "then it is marked as failed",
            s -> s.mapping().running(MAP, 0).evicted().after(15),
            "Mapping: abandon 1"),
        row("once", s -> s.mapping().running(MAP, 0).evicted().after(15).settle(), "Mapping: wait"),
        row(
            "a slow pod never is",
            s -> s.mapping().running(MAP, 0).after(86_400),
            "Mapping: wait"));
  }

  @Test
  void theOperatorWakesForItAndCountsNoFailure() {
    Scene scene = new Scene().mapping().running(MAP, 1).running(MAP, 0).evicted();

    assertThat(scene.decide().recheckAt()).contains(scene.observe().now().plusSeconds(15));
    assertThat(scene.after(15).status().failedAttempts()).isZero();
  }
}
