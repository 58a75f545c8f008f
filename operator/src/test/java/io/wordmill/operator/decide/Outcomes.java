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

/** The rows of a policy's table, which put a decision in one line. */
final class Outcomes {
  private Outcomes() {}

  /** From a new resource, {@code story} leads to a decision with this outcome. */
  static DynamicTest row(String name, UnaryOperator<Scene> story, String outcome) {
    return DynamicTest.dynamicTest(
        name, () -> assertThat(story.apply(new Scene()).outcome()).isEqualTo(outcome));
  }

  /** The phase, any other reason than that, and the action. */
  static String of(Decision decision) {
    String phase = decision.status().phase().name();
    String reason =
        decision.status().conditions().stream().findFirst().map(Condition::reason).orElse(phase);
    String action =
        switch (decision.action()) {
          case Action.Wait _ -> "wait";
          case Action.Create(Job job) ->
              "create %s %d/%d"
                  .formatted(
                      stageOf(job.getMetadata().getName()),
                      job.getSpec().getParallelism(),
                      job.getSpec().getCompletions());
          case Action.Delete(List<StageJob> doomed) ->
              "delete "
                  + doomed.stream().map(it -> stageOf(it.name())).collect(Collectors.joining(" "));
          case Action.Resize(StageJob _, int parallelism) -> "resize to " + parallelism;
          case Action.Abandon(List<Attempt> lost) -> "abandon " + lost.size();
        };
    return phase
        + (reason.equals(phase) ? "" : " " + reason)
        + ": "
        + action
        + (decision.holdsDeletion() ? "" : ", released")
        + (decision.status().leftBehind().isEmpty() ? "" : ", left behind");
  }

  private static String stageOf(String jobName) {
    return jobName.substring(jobName.lastIndexOf('-') + 1);
  }

}
