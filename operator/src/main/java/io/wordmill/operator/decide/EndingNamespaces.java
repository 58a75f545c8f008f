package io.wordmill.operator.decide;

import io.wordmill.operator.observe.Observation;
import java.util.Optional;

/**
 * Breaks a deadlock. A namespace deletes nothing else until its pods are gone, a Job keeps a failed
 * pod until it has created the replacement, and a namespace that is being deleted refuses that.
 * Deleting the Job lets the pod go.
 */
public final class EndingNamespaces {
  private EndingNamespaces() {}

  /** Whether the namespace is worth a look: a deleted pod has failed, and is still there. */
  public static boolean suspected(Observation seen) {
    return seen.attempts().stream()
        .anyMatch(it -> it.deleted() != null && it.settled() && !it.hasSucceeded());
  }

  static Optional<Decision> decision(Observation seen) {
    return Optional.of(Action.deleting(seen.jobs().stream()))
        .filter(action -> seen.namespaceIsEnding() && action instanceof Action.Delete)
        .map(action -> new Decision(seen.status(), action, true, Optional.empty()));
  }
}
