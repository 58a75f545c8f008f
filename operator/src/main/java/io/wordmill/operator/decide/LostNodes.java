package io.wordmill.operator.decide;

import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Observation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A Job replaces a pod only once its phase is Failed, and only the pod's kubelet would say so. For
 * a pod that was evicted from a lost node, the operator says it instead.
 */
final class LostNodes {
  /** A kubelet that is alive reports a killed container within a few seconds. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private LostNodes() {}

  static Action action(Observation seen) {
    List<Attempt> lost =
        seen.attemptsOfRun()
            .filter(it -> givenUpAt(it).filter(time -> !seen.now().isBefore(time)).isPresent())
            .toList();
    return lost.isEmpty() ? Action.none() : new Action.Abandon(lost);
  }

  static Optional<Instant> recheckAt(Observation seen) {
    return Decision.earliest(seen.attemptsOfRun().map(LostNodes::givenUpAt).toList());
  }

  private static Optional<Instant> givenUpAt(Attempt attempt) {
    return Optional.ofNullable(attempt.deleted())
        .filter(_ -> !attempt.settled())
        .map(time -> time.plus(PATIENCE));
  }
}
