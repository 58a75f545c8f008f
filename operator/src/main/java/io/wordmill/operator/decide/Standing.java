package io.wordmill.operator.decide;

import io.wordmill.crds.Condition;
import io.wordmill.crds.Phase;
import io.wordmill.crds.WordCountJobStatus;
import java.util.Optional;

/**
 * A phase and its cause.
 *
 * @param blocker what keeps pods from running
 */
record Standing(Phase phase, Cause cause, Optional<Cause> blocker) {
  static Standing of(Phase phase, String message) {
    return of(phase, new Cause(phase.name(), message));
  }

  static Standing of(Phase phase, Cause cause) {
    return new Standing(phase, cause, Optional.empty());
  }

  /** A phase, with the cause that the status gives for the run's end. */
  static Standing recorded(Phase phase, WordCountJobStatus status) {
    return of(
        phase,
        status.conditions().stream()
            .filter(it -> it.type().equals(Condition.READY))
            .findFirst()
            .map(Cause::of)
            .orElse(new Cause(phase.name(), "")));
  }

  Standing blockedBy(Optional<Cause> newBlocker) {
    return new Standing(phase, cause, newBlocker);
  }
}
