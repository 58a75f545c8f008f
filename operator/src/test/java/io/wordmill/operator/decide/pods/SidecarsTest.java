package io.wordmill.operator.decide.pods;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.COMMITTED;
import static io.wordmill.operator.decide.Scene.TEN_WORDS;
import static io.wordmill.spec.Stage.CLEAN;
import static io.wordmill.spec.Stage.MAP;
import static io.wordmill.spec.Stage.REDUCE;

import io.wordmill.spec.Reason;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SidecarsTest {
  @TestFactory
  Stream<DynamicTest> aPodThatOutlivesItsWorkerIsEnded() {
    return Stream.of(
        row(
            "so that the next task starts",
            s -> s.mapping().succeeds(MAP, 0, TEN_WORDS).withSidecar(),
            "Mapping: settle 1"),
        row(
            "once",
            s -> s.mapping().succeeds(MAP, 0, TEN_WORDS).withSidecar().settle(),
            "Mapping: wait"),
        row(
            "so that a failed task is retried",
            s -> s.mapping().fails(MAP, 0, Reason.StorageFailed, "no route").withSidecar(),
            "Mapping: settle 1"),
        row(
            "or a failed clean-up",
            s ->
                s.mapping()
                    .delete()
                    .settle()
                    .fails(CLEAN, 0, Reason.StorageFailed, "no route")
                    .withSidecar(),
            "Stopping: settle 1"),
        row(
            "so that a finished job holds no node",
            s -> s.reducing().succeeds(REDUCE, 0, COMMITTED).withSidecar(),
            "Complete: settle 1, released"),
        row("not while it works", s -> s.mapping().running(MAP, 0).withSidecar(), "Mapping: wait"),
        row(
            "nor if the kubelet is stopping it anyway",
            s -> s.mapping().exits(MAP, 0, 143, "Error", null).withSidecar().evicted(),
            "Mapping: wait"));
  }
}
