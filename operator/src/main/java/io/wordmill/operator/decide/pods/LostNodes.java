package io.wordmill.operator.decide.pods;

import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.decide.outcome.Decision;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.WorkerPod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A Job replaces a pod only once its phase is Failed, which the pod's kubelet normally sets. For a
 * pod that was evicted from a lost node, the operator sets it.
 */
public final class LostNodes {
  /** A kubelet that is alive reports a killed container within a few seconds. */
  private static final Duration KUBELET_TIMEOUT = Duration.ofSeconds(15);

  private LostNodes() {}

  public static Action action(Observation seen) {
    List<WorkerPod> lost =
        seen.podsOfRun().filter(it -> givenUpAt(it).filter(seen::hasReached).isPresent()).toList();
    return lost.isEmpty() ? Action.none() : new Action.Abandon(lost);
  }

  public static Optional<Instant> recheckAt(Observation seen) {
    return Decision.earliest(seen.podsOfRun().map(LostNodes::givenUpAt).toList());
  }

  private static Optional<Instant> givenUpAt(WorkerPod pod) {
    return pod.deleted() == null || pod.settled()
        ? Optional.empty()
        : Optional.of(pod.deleted().plus(KUBELET_TIMEOUT));
  }
}
