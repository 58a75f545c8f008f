package io.wordmill.operator.decide.stages;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.COMMITTED;
import static io.wordmill.operator.decide.Scene.TEN_WORDS;
import static io.wordmill.spec.Stage.CLEAN;
import static io.wordmill.spec.Stage.MAP;
import static io.wordmill.spec.Stage.PLAN;
import static io.wordmill.spec.Stage.REDUCE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.wordmill.crds.RunStatus;
import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Json;
import java.io.IOException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class WorkerImagesTest {
  /** What the operator of release 0.1.0 sent its workers for this spec, but for the run's name. */
  private static final String FIRST_ASSIGNMENT =
      """
      {"spec": {"input": {"paths": ["hdfs://nn/in"], "encoding": "UTF-8", "onMalformed": "Fail"},
        "tokenizer": {"type": "Whitespace", "skipFields": 0, "lowercase": false, "normalize": "None", "ngrams": 1},
        "output": {"path": "hdfs://nn/out", "overwrite": false, "minCount": 1, "format": "Tsv", "compression": "None"},
        "hadoopProperties": {}}, "stallSeconds": 600}
      """;

  @TestFactory
  Stream<DynamicTest> theReducersGetTheImageOfTheMappers() {
    return Stream.of(
        keeps("after an upgrade", s -> s),
        keeps("though every Job is gone", Scene::withoutJobs),
        keeps("from the Jobs, if the status has none", Scene::withoutRecordedImage),
        keeps("or from the pods", s -> s.withoutRecordedImage().withOrphanedPods()));
  }

  @TestFactory
  Stream<DynamicTest> aRunThatCannotKeepItsImageStartsOver() {
    return Stream.of(
        row(
            "at once, if no worker could start",
            s -> upgrade(s.settle().starting(PLAN, "ErrImagePull").settle()),
            "Planning: delete plan"),
        row(
            "or if the planner crashes",
            s -> upgrade(s.settle().exits(PLAN, 0, 127, "Error", null)),
            "Stopping: delete plan"),
        row(
            "not while the planner works",
            s -> upgrade(s.settle().running(PLAN, 0)).after(599),
            "Planning: wait"),
        row(
            "unless it hangs",
            s -> upgrade(s.settle().running(PLAN, 0)).after(600),
            "Stopping: delete plan"),
        row(
            "a run with work to lose waits for its image",
            s -> unpullable(s).after(599),
            "Mapping ImagePullFailed: wait"),
        row("for ten minutes", s -> unpullable(s).after(600), "Stopping: delete map"),
        row(
            "and while other tasks run",
            s -> unpullable(s).running(MAP, 1).after(600),
            "Mapping ImagePullFailed: wait"),
        row(
            "not if it has recovered unseen",
            s -> unpullable(s).withoutPods().starting(MAP, "ContainerCreating").after(600),
            "Mapping: wait"),
        row(
            "nor if there is no other image",
            s -> s.mapping().starting(MAP, "ErrImagePull").settle().after(86_400),
            "Mapping ImagePullFailed: wait"),
        row(
            "a policy may refuse the old image",
            s -> podsRefused(s, "registry not allowed"),
            "Stopping: delete map"),
        row(
            "a quota is no fault of the image",
            s -> podsRefused(s, "exceeded quota: pods"),
            "Mapping PodsRefused: wait"),
        row(
            "nor is a full cluster",
            s -> upgrade(s.mapping().unschedulable(MAP, 0)).settle().after(86_400),
            "Mapping Unschedulable: wait"),
        row("if nothing tells the image", s -> unknown(s.mapping()), "Stopping: create clean 1/1"),
        row(
            "but not if it has published its output",
            s -> unknown(s.reducing()).settle().succeeds(CLEAN, 0, COMMITTED).settle(),
            "Complete: wait, released"),
        row("nor if it has finished", s -> unknown(s.complete()), "Complete: wait, released"));
  }

  @Test
  void theNewRunAndTheCleanUpBeforeItUseTheNewImage() {
    Scene scene = unpullable(new Scene());
    assertThat(scene.decide().recheckAt()).contains(scene.observe().now().plusSeconds(600));

    scene.after(600).settle().withoutPods().settle();
    assertThat(scene.worker(CLEAN).getImage()).isEqualTo("worker:2");

    RunStatus status = scene.succeeds(CLEAN, 0, TEN_WORDS).status();
    assertThat(status.run().number()).isEqualTo(2);
    assertThat(status.workerImage()).isEqualTo("worker:2");
    assertThat(scene.worker(PLAN).getImage()).isEqualTo("worker:2");
  }

  @Test
  void aRunWhoseStagesHadDifferentImagesStartsOver() {
    Scene scene = new Scene().mapping().withoutRecordedImage();
    scene.worker(MAP).setImage("worker:0");

    assertThat(scene.outcome()).isEqualTo("Stopping: delete map");
  }

  @Test
  void aRunThatHasHadNoJobTakesTheNewImage() {
    Scene scene = upgrade(new Scene().edit("suspend: true").settle()).edit("suspend: false");

    assertThat(scene.status().run().number()).isEqualTo(1);
    assertThat(scene.worker(PLAN).getImage()).isEqualTo("worker:2");
  }

  /** That worker ignores fields that it does not know, so a later release may only add some. */
  @Test
  void aWorkerOfTheFirstReleaseIsSentAllThatItReads() throws IOException {
    String sent = new Scene().mapping().worker(MAP).getEnv().getFirst().getValue();

    assertHolds(Json.read(sent, JsonNode.class), Json.read(FIRST_ASSIGNMENT, JsonNode.class));
  }

  private static void assertHolds(JsonNode actual, JsonNode expected) {
    if (expected.isObject() && !expected.isEmpty()) {
      expected.forEachEntry((name, field) -> assertHolds(actual.path(name), field));
    } else {
      assertThat(actual).isEqualTo(expected);
    }
  }

  private static DynamicTest keeps(String name, UnaryOperator<Scene> story) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          Scene scene = upgrade(story.apply(new Scene().mapping())).settle().recorded(MAP, "0-2");

          assertThat(scene.status().workerImage()).isEqualTo("worker:1");
          assertThat(scene.worker(REDUCE).getImage()).isEqualTo("worker:1");
        });
  }

  private static Scene upgrade(Scene scene) {
    return scene.installed("worker:2", false);
  }

  private static Scene unpullable(Scene scene) {
    return upgrade(scene.mapping().starting(MAP, "ErrImagePull")).settle();
  }

  private static Scene podsRefused(Scene scene, String message) {
    return upgrade(scene.mapping()).warned("FailedCreate", message).after(8).settle().after(600);
  }

  private static Scene unknown(Scene scene) {
    return upgrade(scene.withoutRecordedImage().withoutJobs());
  }
}
