package io.wordmill.operator;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.wordmill.operator.children.Names;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Pods;
import java.util.List;
import java.util.Map;

/** Gives a final phase to pods that their kubelet leaves running. */
record PodEnds(KubernetesClient client) {
  /** As Kubernetes' own pod collector does for a node that is out of service. */
  void abandon(String namespace, Attempt attempt) {
    Map<String, String> disruption =
        Map.of(
            "type",
            Pods.DISRUPTION,
            "status",
            "True",
            "reason",
            "NodeLost",
            "message",
            "the node did not report the pod's end");
    patchStatus(
        namespace,
        attempt,
        Map.of("status", Map.of("phase", "Failed", "conditions", List.of(disruption))));
  }

  /**
   * The kubelet stops the containers of a pod whose phase is final. It looks only when more than
   * the status has changed, hence the annotation, and would otherwise put its own phase back.
   */
  void settle(String namespace, Attempt attempt) {
    patchStatus(
        namespace,
        attempt,
        Map.of(
            "metadata", Map.of("annotations", Map.of(Names.SETTLED_ANNOTATION, "true")),
            "status", Map.of("phase", attempt.hasSucceeded() ? "Succeeded" : "Failed")));
  }

  private void patchStatus(String namespace, Attempt attempt, Object patch) {
    Pod target =
        new PodBuilder()
            .withNewMetadata()
            .withNamespace(namespace)
            .withName(attempt.name())
            .endMetadata()
            .build();
    client
        .resource(target)
        .subresource("status")
        .patch(
            PatchContext.of(PatchType.STRATEGIC_MERGE),
            client.getKubernetesSerialization().asJson(patch));
  }
}
