package io.wordmill.operator.decide.outcome;

import io.wordmill.crds.Condition;
import io.wordmill.crds.Phase;
import io.wordmill.crds.RunStatus;
import java.util.Optional;

/**
 * A phase and its cause.
 *
 * @param blocker what keeps pods from running
 */
public record Standing(Phase phase, Cause cause, Optional<Cause> blocker) {
  public static Standing of(Phase phase, String message) {
    return of(phase, new Cause(phase.name(), message));
  }

  public static Standing of(Phase phase, Cause cause) {
    return new Standing(phase, cause, Optional.empty());
  }

  /** A phase, with the cause that the status gives for the run's end. */
  public static Standing recorded(Phase phase, RunStatus status) {
    Optional<Cause> cause = status.condition(Condition.READY).map(Cause::of);
    return of(phase, cause.orElse(new Cause(phase.name(), "")));
  }

  public Standing blockedBy(Optional<Cause> newBlocker) {
    return new Standing(phase, cause, newBlocker);
  }
}
