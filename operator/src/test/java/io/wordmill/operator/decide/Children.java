package io.wordmill.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatusBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.wordmill.crds.Condition;
import io.wordmill.crds.Labels;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.children.Installation;
import io.wordmill.operator.children.Names;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.CachedPod;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.Pods;
import io.wordmill.operator.observe.Refusal;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.Warning;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Json;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;

/** Stands in for the API server: holds a scene's Jobs and pods, and carries actions out on them. */
final class Children {
  final Map<String, Job> jobs = new HashMap<>();
  final List<Pod> pods = new ArrayList<>();
  private int uids;

  void apply(Action action, Instant now) {
    switch (action) {
      case Action.Wait _ -> {}
      case Action.Create(Job job) -> create(job, now);
      case Action.Delete(List<StageJob> doomed) -> doomed.forEach(job -> jobs.remove(job.name()));
      case Action.Resize(StageJob job, int parallelism) ->
          jobs.get(job.name()).getSpec().setParallelism(parallelism);
      case Action.Abandon(List<Attempt> lost) -> lost.forEach(it -> setPhase(it, "Failed"));
    }
  }

  void addPod(Job job, int index, PodStatus status, Instant now) {
    pods.add(
        new PodBuilder()
            .withNewMetadataLike(job.getSpec().getTemplate().getMetadata())
            .withName("pod-%03d".formatted(uids))
            .withUid("uid-" + uids++)
            .withCreationTimestamp(now.toString())
            .withFinalizers("batch.kubernetes.io/job-tracking")
            .addToAnnotations(Labels.INDEX, Integer.toString(index))
            .addNewOwnerReference()
            .withUid(job.getMetadata().getUid())
            .endOwnerReference()
            .endMetadata()
            .withStatus(status)
            .build());
  }

  private void create(Job job, Instant now) {
    Job stored =
        job.edit()
            .editMetadata()
            .withUid("uid-" + uids++)
            .withCreationTimestamp(now.toString())
            .endMetadata()
            .withStatus(new JobStatus())
            .build();
    assertThat(jobs.put(job.getMetadata().getName(), stored)).isNull();
  }

  private void setPhase(Attempt attempt, String phase) {
    pods.stream()
        .filter(pod -> pod.getMetadata().getName().equals(attempt.name()))
        .forEach(pod -> pod.getStatus().setPhase(phase));
  }
}
