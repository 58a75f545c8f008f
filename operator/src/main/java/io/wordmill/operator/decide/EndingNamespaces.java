package io.wordmill.operator.decide;

import io.wordmill.operator.observe.Observation;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Breaks a deadlock. A namespace deletes nothing else until its pods are gone, a Job keeps a failed
 * pod until it has created the replacement, and a namespace that is being deleted refuses that.
 * Deleting the Job lets the pod go.
 */
public final class EndingNamespaces {
  private static final Duration RECHECK = Duration.ofSeconds(20);

  private EndingNamespaces() {}

  /** Whether the namespace is worth a look: a deleted pod has failed, and is still there. */
  public static boolean suspected(Observation seen) {
    return seen.attempts().stream()
        .anyMatch(it -> it.deleted() != null && it.settled() && !it.hasSucceeded());
  }

  /** A pod that was deleted before its namespace brings no further event. */
  static Optional<Instant> recheckAt(Observation seen) {
    return Optional.of(seen.now().plus(RECHECK)).filter(_ -> suspected(seen));
  }

  static Optional<Decision> decision(Observation seen) {
    return Optional.of(Action.deleting(seen.jobs().stream()))
        .filter(action -> seen.namespaceIsEnding() && action instanceof Action.Delete)
        .map(action -> new Decision(seen.status(), action, true, Optional.empty()));
  }
}
