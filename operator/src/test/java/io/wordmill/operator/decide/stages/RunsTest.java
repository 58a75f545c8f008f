package io.wordmill.operator.decide.stages;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.TEN_WORDS;
import static io.wordmill.spec.Stage.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.wordmill.crds.Condition;
import io.wordmill.crds.RunStatus;
import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.Json;
import io.wordmill.spec.Output;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RunsTest {
  @TestFactory
  Stream<DynamicTest> aNewRunIdStartsANewRun() {
    return Stream.of(
        row(
            "the running one is stopped",
            s -> s.mapping().edit("runId: b"),
            "Stopping: delete map"),
        row(
            "and cleaned up",
            s -> s.mapping().edit("runId: b").settle().withoutJobs(),
            "Stopping: create clean 1/1"),
        row(
            "then its Jobs go",
            s -> s.mapping().edit("runId: b").settle().succeeds(CLEAN, 0, TEN_WORDS),
            "Planning: delete clean plan"),
        row(
            "a finished one needs no clean-up",
            s -> s.complete().withoutJobs().edit("runId: b"),
            "Planning: create plan 1/1"),
        row(
            "a stop is not undone by a revert",
            s -> s.mapping().edit("runId: b").settle().edit("runId: ''"),
            "Stopping: wait"),
        row(
            "two specs never mix, though runId came back unseen",
            s -> s.mapping().edit("tokenizer: {lowercase: true}"),
            "Stopping: delete map"),
        row(
            "other edits start nothing",
            s -> s.complete().edit("{retries: 9, suspend: true}"),
            "Complete: wait, released"));
  }

  @Test
  void aRunIdThatComesBackNamesAnotherRun() {
    Scene scene = new Scene().complete();
    String first = scene.status().run().name();

    RunStatus third = scene.edit("runId: b").complete().edit("runId: ''").status();

    assertThat(third.run().name()).isNotEqualTo(first);
    assertThat(third.run().number()).isEqualTo(3);
    assertThat(third.counters()).isEmpty();
    assertThat(third.holding(Condition.COMPLETE)).isEmpty();
  }

  @Test
  void theOldRunIsCleanedWhereItRanAndNoOtherPropertyReachesTheStatus() throws IOException {
    Scene scene =
        new Scene()
            .edit(
                "hadoop: {user: ann, properties: {fs.defaultFS: 'hdfs://old', a.password: hunter2}}")
            .mapping();

    scene
        .edit(
            "{runId: b, output: {path: /new}, hadoop: {user: bob, properties: {fs.defaultFS: 'hdfs://new'}}}")
        .settle();

    Container cleaner =
        scene.job(CLEAN).getSpec().getTemplate().getSpec().getContainers().getFirst();
    Assignment assignment = Json.read(cleaner.getEnv().getFirst().getValue(), Assignment.class);
    assertThat(assignment.spec().getOrNull(Output.PATH)).isEqualTo("hdfs://nn/out");
    assertThat(assignment.spec().hadoopProperties())
        .isEqualTo(Map.of("fs.defaultFS", "hdfs://old"));
    assertThat(assignment.hadoopUser()).isEqualTo("ann");
    assertThat(scene.status().toString()).doesNotContain("hunter2");
  }
}
