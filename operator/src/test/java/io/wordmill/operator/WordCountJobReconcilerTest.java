package io.wordmill.operator;

import static io.wordmill.operator.MockCluster.JOBS;
import static io.wordmill.operator.MockCluster.await;
import static io.wordmill.operator.MockCluster.error;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.wordmill.crds.Condition;
import io.wordmill.crds.Labels;
import io.wordmill.crds.Phase;
import io.wordmill.crds.RunStatus;
import io.wordmill.crds.WordCountJob;
import io.wordmill.operator.decide.PodStatuses;
import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Json;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WordCountJobReconcilerTest {
  private static final String FINALIZER = "wordmill.io/clean-up";

  @AutoClose private final MockCluster cluster = new MockCluster();

  @Test
  void theExitsOfItsPodsTakeAJobToItsEnd() {
    cluster.createJob();
    cluster.startOperator();

    succeed(Stage.PLAN, Scene.plan(1, 1));
    assertThat(cluster.storedJob().getFinalizers()).contains(FINALIZER);
    succeed(Stage.MAP, Scene.TEN_WORDS);
    succeed(Stage.REDUCE, Scene.COMMITTED);

    await().until(() -> !cluster.storedJob().hasFinalizer(FINALIZER));
    RunStatus status = cluster.storedJob().getStatus();
    assertThat(status.phase()).isEqualTo(Phase.Complete);
    assertThat(status.counters()).isEqualTo(Scene.TOTALS.values());
    assertThat(cluster.stageJobs()).hasSize(3);
    assertThat(cluster.client.v1().events().list().getItems())
        .extracting(Event::getReason)
        .containsExactlyInAnyOrder("Started", "Complete");
    assertThat(cluster.metrics.counter("wordmill.runs", "result", "Complete").count()).isOne();
  }

  @Test
  void aDeletionWaitsForTheCleanUp() {
    WordCountJob job = cluster.createJob();
    cluster.startOperator();
    succeed(Stage.PLAN, Scene.plan(1, 1));
    awaitJob(Stage.MAP);

    cluster.client.resource(job).delete();
    awaitJob(Stage.CLEAN);
    assertThat(cluster.storedJob().getFinalizers()).contains(FINALIZER);
    succeed(Stage.CLEAN, Scene.TEN_WORDS);

    await().until(() -> !cluster.storedJob().hasFinalizer(FINALIZER));
    assertThat(cluster.stageJobs())
        .extracting(it -> it.getMetadata().getLabels().get(Labels.STAGE))
        .containsExactly("plan");
  }

  @Test
  void aRefusedJobBlocksTheRunWithTheServersMessage() {
    cluster.server.expect().post().withPath(JOBS).andReturn(422, error(422, "bad label")).always();
    cluster.createJob();
    cluster.startOperator();

    await()
        .untilAsserted(
            () ->
                assertThat(cluster.storedJob().statusOrUnseen().holding(Condition.BLOCKED))
                    .map(Condition::message)
                    .contains("bad label"));
  }

  private Job awaitJob(Stage stage) {
    var jobs = cluster.client.batch().v1().jobs().withLabel(Labels.STAGE, stage.label());
    return await().until(() -> jobs.list().getItems(), found -> !found.isEmpty()).getFirst();
  }

  /** Does the part of the Job controller and the kubelet. */
  private void succeed(Stage stage, TaskReport report) {
    Job job = awaitJob(stage);
    Pod pod =
        new PodBuilder()
            .withNewMetadataLike(job.getSpec().getTemplate().getMetadata())
            .withName(stage.label())
            .addNewOwnerReference()
            .withUid(job.getMetadata().getUid())
            .endOwnerReference()
            .endMetadata()
            .withStatus(PodStatuses.exited(0, "Completed", Json.write(report), Instant.now()))
            .build();
    cluster.client.resource(pod).create();
  }
}
