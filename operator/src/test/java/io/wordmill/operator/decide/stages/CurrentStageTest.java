package io.wordmill.operator.decide.stages;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.COMMITTED;
import static io.wordmill.operator.decide.Scene.TEN_WORDS;
import static io.wordmill.spec.Stage.MAP;
import static io.wordmill.spec.Stage.PLAN;
import static io.wordmill.spec.Stage.REDUCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CurrentStageTest {
  @TestFactory
  Stream<DynamicTest> eachStageGetsItsJob() {
    return Stream.of(
        row("a new resource is planned in the first pass", s -> s, "Planning: create plan 1/1"),
        row("a Job is created once", Scene::settle, "Planning: wait"),
        row(
            "the planner's exit starts the mappers",
            s -> s.planned(3, 2),
            "Mapping: create map 3/3"),
        row(
            "an empty input goes straight to the reducers",
            s -> s.planned(0, 2),
            "Reducing: create reduce 2/2"),
        row(
            "many splits run 64 at a time",
            s -> s.planned(100_000, 2),
            "Mapping: create map 64/100000"),
        row(
            "reducers wait for the last mapper",
            s -> s.mapping().recorded(MAP, "0,2").running(MAP, 1),
            "Mapping: wait"),
        row(
            "the last mapper's exit starts them, before its Job knows",
            s -> s.mapping().recorded(MAP, "0,2").succeeds(MAP, 1, TEN_WORDS),
            "Reducing: create reduce 2/2"),
        row(
            "two attempts of a task count once",
            s ->
                s.mapping()
                    .recorded(MAP, "0-1")
                    .succeeds(MAP, 1, TEN_WORDS)
                    .succeeds(MAP, 1, TEN_WORDS),
            "Mapping: wait"),
        row(
            "the commit completes the run",
            s -> s.reducing().succeeds(REDUCE, 0, COMMITTED),
            "Complete: wait, released"),
        row(
            "a reducer that has not committed does not",
            s -> s.reducing().succeeds(REDUCE, 0, TEN_WORDS),
            "Reducing: wait"));
  }

  @TestFactory
  Stream<DynamicTest> lostChildrenLoseNothing() {
    return Stream.of(
        row(
            "a deleted Job of the current stage is created again",
            s -> s.mapping().withoutJobs(),
            "Mapping: create map 3/3"),
        row(
            "those of finished stages are not",
            s -> s.reducing().withoutJobs(),
            "Reducing: create reduce 2/2"),
        row(
            "nor is any after the run",
            s -> s.complete().withoutJobs(),
            "Complete: wait, released"),
        row(
            "a lost plan is asked for again",
            s -> s.settle().recorded(PLAN, "0"),
            "Planning: delete plan"),
        row(
            "a report that is on its way is waited for",
            s -> s.settle().running(PLAN, 0).recorded(PLAN, "0"),
            "Planning: wait"),
        row(
            "a lost commit report ends the reduce Job",
            s -> s.reducing().recorded(REDUCE, "0-1"),
            "Reducing: delete reduce"),
        row(
            "and one reducer replays it",
            s -> s.reducing().recorded(REDUCE, "0-1").settle().withoutJobs(),
            "Reducing: create reduce 1/1"),
        row(
            "which completes the run",
            s -> s.reducing().recorded(REDUCE, "0-1").settle().succeeds(REDUCE, 0, COMMITTED),
            "Complete: wait, released"));
  }

  @TestFactory
  Stream<DynamicTest> liveEdits() {
    String moreMemory = "map: {resources: {limits: {memory: 2Gi}}}";
    return Stream.of(
        row(
            "parallelism changes in place",
            s -> s.mapping().edit("map: {parallelism: 2}"),
            "Mapping: resize to 2"),
        row(
            "suspending stops the pods",
            s -> s.mapping().edit("suspend: true"),
            "Suspended: resize to 0"),
        row(
            "resuming keeps the Job",
            s -> s.mapping().edit("suspend: true").settle().edit("suspend: false"),
            "Mapping: resize to 3"),
        row(
            "a suspended job starts no stage",
            s -> s.planned(3, 2).edit("suspend: true"),
            "Suspended: wait"),
        row("Kueue's suspension is left alone", s -> s.mapping().queued(MAP, true), "Queued: wait"),
        row(
            "new resources leave a healthy stage alone",
            s -> s.mapping().running(MAP, 0).edit(moreMemory),
            "Mapping: wait"),
        row(
            "and replace a blocked one",
            s -> s.mapping().exits(MAP, 0, 137, "OOMKilled", null).edit(moreMemory),
            "Mapping OutOfMemory: delete map"),
        row(
            "an upgrade leaves a healthy stage alone",
            s -> s.mapping().running(MAP, 0).installed("worker:2", false),
            "Mapping: wait"),
        row(
            "and a queued one in its place",
            s -> s.mapping().queued(MAP, true).installed("worker:2", false),
            "Queued: wait"),
        row(
            "another queue replaces a queued Job",
            s ->
                s.mapping()
                    .queued(MAP, true)
                    .metadata(it -> it.setLabels(Map.of("kueue.x-k8s.io/queue-name", "fast"))),
            "Queued: delete map"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          9999999  | {}                                                          | true
          10000000 | {}                                                          | false
          1000     | tokenizer: {type: Mapper, mapperJar: a.jar, mapperClass: A} | false
          """)
  void tasksAreToldOfASmallInputUnlessTheyRunAUsersCode(long bytes, String spec, boolean isTold) {
    TaskReport plan =
        new TaskReport(1, 1, Counters.NONE.plus(Counter.INPUT_BYTES, bytes), false, null);
    Scene scene = new Scene().installed("worker:1", true).edit(spec);

    scene.settle().succeeds(PLAN, 0, plan).settle().recorded(MAP, "0").settle();

    for (Stage stage : List.of(MAP, REDUCE)) {
      assertThat(scene.worker(stage).getEnv())
          .filteredOn("name", Assignment.SMALL_INPUT_VARIABLE)
          .hasSize(isTold ? 1 : 0);
    }
  }
}
