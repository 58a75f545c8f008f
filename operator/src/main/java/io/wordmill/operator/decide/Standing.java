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
    return new Standing(phase, new Cause(phase.name(), message), Optional.empty());
  }

  /** How a finished run ended. */
  static Standing recorded(WordCountJobStatus status) {
    return status
        .holding(Condition.FAILED)
        .or(() -> status.holding(Condition.COMPLETE))
        .map(end -> new Standing(status.phase(), Cause.of(end), Optional.<Cause>empty()))
        .orElseGet(() -> of(status.phase(), ""));
  }

  Standing blockedBy(Optional<Cause> newBlocker) {
    return new Standing(phase, cause, newBlocker);
  }
}
