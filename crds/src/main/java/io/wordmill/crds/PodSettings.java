package io.wordmill.crds;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that a spec may say about its pods: never an image, a command, a host path or a privilege.
 */
public record PodSettings(
    @JsonPropertyDescription("Labels for the pods and their Jobs.") @Size(max = 64)
        @Nullable Map<String, String> labels,
    @JsonPropertyDescription("Annotations for the pods.") @Size(max = 64)
        @Nullable Map<String, String> annotations,
    @JsonPropertyDescription("As in a pod's spec.") @Size(max = 64)
        @Nullable Map<String, String> nodeSelector,
    @JsonPropertyDescription("As in a pod's spec.") @Nullable Affinity affinity,
    @JsonPropertyDescription("As in a pod's spec.") @Size(max = 64)
        @Nullable List<Toleration> tolerations,
    @JsonPropertyDescription("As in a pod's spec.") @Size(max = 16)
        @Nullable List<TopologySpreadConstraint> topologySpreadConstraints,
    @JsonPropertyDescription("As in a pod's spec, but not one of the system- classes.")
        @Size(min = 1, max = 253)
        @Nullable String priorityClassName,
    @JsonPropertyDescription("The pods' service account. Its API token is never mounted.")
        @Size(min = 1, max = 253)
        @Nullable String serviceAccountName,
    @JsonPropertyDescription("As in a pod's spec.") @Size(max = 16)
        @Nullable List<LocalObjectReference> imagePullSecrets) {

  public static final PodSettings NONE =
      new PodSettings(null, null, null, null, null, null, null, null, null);

  /** These settings, with a stage's own on top. */
  public PodSettings overriddenBy(PodSettings stage) {
    return new PodSettings(
        merged(labels, stage.labels),
        merged(annotations, stage.annotations),
        merged(nodeSelector, stage.nodeSelector),
        replaced(affinity, stage.affinity),
        replaced(tolerations, stage.tolerations),
        replaced(topologySpreadConstraints, stage.topologySpreadConstraints),
        replaced(priorityClassName, stage.priorityClassName),
        replaced(serviceAccountName, stage.serviceAccountName),
        replaced(imagePullSecrets, stage.imagePullSecrets));
  }

  private static Map<String, String> merged(
      @Nullable Map<String, String> general, @Nullable Map<String, String> specific) {
    Map<String, String> both = new TreeMap<>(requireNonNullElse(general, Map.of()));
    both.putAll(requireNonNullElse(specific, Map.of()));
    return both;
  }

  private static <T> @Nullable T replaced(@Nullable T general, @Nullable T specific) {
    return specific == null ? general : specific;
  }
}
