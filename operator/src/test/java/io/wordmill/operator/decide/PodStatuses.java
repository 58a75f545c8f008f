package io.wordmill.operator.decide;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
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

/** What the scheduler and the kubelet write of a worker's pod. */
final class PodStatuses {
  private PodStatuses() {}

  static PodStatus unschedulable() {
    return new PodStatusBuilder()
        .addNewCondition()
        .withType("PodScheduled")
        .withStatus("False")
        .withMessage("0/2 nodes are available")
        .endCondition()
        .build();
  }

  static PodStatus starting(String reason, Instant now) {
    return scheduled(new ContainerStateBuilder().withNewWaiting("details", reason).build(), now);
  }

  static PodStatus running(Instant now) {
    return scheduled(new ContainerStateBuilder().withNewRunning().endRunning().build(), now);
  }

  static PodStatus exited(int code, String reason, String message, Instant now) {
    return scheduled(
        new ContainerStateBuilder()
            .withNewTerminated()
            .withExitCode(code)
            .withReason(reason)
            .withMessage(message)
            .withFinishedAt(now.toString())
            .endTerminated()
            .build(),
        now);
  }

  static ContainerStatus sidecar() {
    return new ContainerStatusBuilder()
        .withName("istio-proxy")
        .withState(new ContainerStateBuilder().withNewRunning().endRunning().build())
        .build();
  }

  private static PodStatus scheduled(ContainerState worker, Instant now) {
    return new PodStatusBuilder()
        .addNewCondition()
        .withType("PodScheduled")
        .withStatus("True")
        .withLastTransitionTime(now.toString())
        .endCondition()
        .withContainerStatuses(
            new ContainerStatusBuilder().withName(Names.CONTAINER).withState(worker).build())
        .build();
  }
}
