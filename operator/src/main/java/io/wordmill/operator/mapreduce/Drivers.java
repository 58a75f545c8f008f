package io.wordmill.operator.mapreduce;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.wordmill.crds.MapReduceJob;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A job must not outlive the pod of its driver. Kubernetes deletes the job with that pod, which
 * owns it, but a pod that has crashed or is on a lost node stays for long.
 */
public final class Drivers {
  private Drivers() {}

  /** The pod that drives the job, unless the job needs no driver any more. */
  public static Optional<OwnerReference> of(MapReduceJob job) {
    if (job.isMarkedForDeletion() || job.statusOrUnseen().phase().isFinished()) {
      return Optional.empty();
    }
    return job.getMetadata().getOwnerReferences().stream()
        .filter(owner -> owner.getKind().equals("Pod"))
        .findFirst();
  }

  /** Whether the process that created the job at that time has ended. */
  public static boolean isGone(JsonNode pod, Instant jobCreated, Instant now) {
    JsonNode deleted = pod.at("/metadata/deletionTimestamp");
    JsonNode containers = pod.at("/status/containerStatuses");
    return List.of("Succeeded", "Failed").contains(pod.at("/status/phase").asText())
        || (deleted.isTextual() && now.isAfter(Instant.parse(deleted.asText())))
        || (!containers.isEmpty()
            && containers.valueStream().allMatch(it -> hasExitedSince(it, jobCreated)));
  }

  /** A container that was restarted shows its exit as its last state. */
  private static boolean hasExitedSince(JsonNode container, Instant time) {
    return container.findValues("finishedAt").stream()
        .anyMatch(exit -> exit.isTextual() && Instant.parse(exit.asText()).isAfter(time));
  }
}
