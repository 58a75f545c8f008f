package io.wordmill.operator.decide.ending;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.TEN_WORDS;
import static io.wordmill.spec.Stage.CLEAN;
import static io.wordmill.spec.Stage.MAP;
import static io.wordmill.spec.Stage.PLAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.RunStatus;
import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Reason;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CleanupTest {
  @TestFactory
  Stream<DynamicTest> deletionStopsThePodsAndRemovesTheWorkDirectory() {
    return Stream.of(
        row(
            "the running Job goes first",
            s -> s.mapping().running(MAP, 0).delete(),
            "Stopping: delete map"),
        row(
            "its pods get time to end",
            s -> s.mapping().running(MAP, 0).delete().settle().after(19),
            "Stopping: wait"),
        row(
            "but not for ever",
            s -> s.mapping().running(MAP, 0).delete().settle().after(20),
            "Stopping: create clean 1/1"),
        row(
            "then the finalizer comes off",
            s -> cleaning(s).succeeds(CLEAN, 0, TEN_WORDS),
            "Stopping: delete clean, released"),
        row(
            "a suspended job is cleaned too",
            s -> s.mapping().edit("suspend: true").settle().delete().settle().withoutJobs(),
            "Stopping: create clean 1/1"),
        row("a complete job needs nothing", s -> s.complete().delete(), "Complete: wait, released"),
        row("nor one that was never seen", Scene::delete, "Pending: wait, released"),
        row(
            "nor one whose planner never started",
            s -> s.settle().starting(PLAN, "ErrImagePull").settle().delete(),
            "Stopping: delete plan, released"),
        row(
            "unless it was about to",
            s -> s.settle().starting(PLAN, "ContainerCreating").delete(),
            "Stopping: delete plan"),
        row(
            "or its Job vanished unseen",
            s -> s.settle().withoutJobs().delete(),
            "Stopping: create clean 1/1"),
        row(
            "a planner that could not log in made no directory",
            s -> s.settle().fails(PLAN, 0, Reason.AuthenticationFailed, "bad keytab"),
            "Failed AuthenticationFailed: wait, released"));
  }

  @TestFactory
  Stream<DynamicTest> deletionAlwaysEnds() {
    String givenUp = "Stopping: delete clean, released, left behind";
    return Stream.of(
        row(
            "with HDFS down",
            s -> cleaning(s).fails(CLEAN, 0, Reason.StorageFailed, "no route").outOfRetries(CLEAN),
            givenUp),
        row("with a clean-up that hangs", s -> cleaning(s).running(CLEAN, 0).after(90), givenUp),
        row("with a clean-up that gets no pod", s -> cleaning(s).after(90), givenUp),
        row(
            "in a namespace that is being deleted",
            s -> cleaning(s).withoutJobs().refused("being terminated", false),
            "Stopping: wait, released, left behind"),
        row(
            "a webhook that is down gets a while",
            s -> cleaning(s).withoutJobs().refused("failed calling webhook", true),
            "Stopping JobRefused: wait"),
        row(
            "but only a while",
            s -> cleaning(s).withoutJobs().refused("failed calling webhook", true).after(110),
            "Stopping: wait, released, left behind"),
        row(
            "an autoscaler gets its 15 minutes",
            s -> cleaning(s).unschedulable(CLEAN, 0).after(900),
            "Stopping Unschedulable: wait"),
        row("and no more", s -> cleaning(s).unschedulable(CLEAN, 0).after(960), givenUp),
        row(
            "a node that comes late gets the full time",
            s -> cleaning(s).after(900).running(CLEAN, 0).after(89),
            "Stopping: wait"),
        row(
            "a queue that never admits it",
            s -> cleaning(s).queued(CLEAN, true).after(960),
            givenUp));
  }

  @Test
  void whatIsGivenUpIsNamedWithItsCause() {
    RunStatus status =
        cleaning(new Scene()).fails(CLEAN, 0, Reason.PermissionDenied, "not yours").status();

    assertThat(status.leftBehind())
        .containsExactly("hdfs://nn/.wordmill-" + status.run().name() + " (not yours)");
  }

  @Test
  void theCleanUpOfADeletedJobHasNoOwnerThatWouldTakeItAlong() {
    assertThat(cleaning(new Scene()).job(CLEAN).getMetadata().getOwnerReferences()).isEmpty();
  }

  @Test
  void aFailedJobKeepsItsCauseAndItsFailedPodThroughTheCleanUp() {
    Scene scene = new Scene().mapping().fails(MAP, 0, Reason.InputDamaged, "cut").settle();

    assertThat(scene.succeeds(CLEAN, 0, TEN_WORDS).settle().outcome())
        .isEqualTo("Failed InputDamaged: wait, released");
    assertThat(scene.job(MAP)).isNotNull();
  }

  private static Scene cleaning(Scene scene) {
    return scene.mapping().delete().settle();
  }
}
