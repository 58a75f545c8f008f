package io.wordmill.operator.decide.pods;

import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.decide.outcome.Decision;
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

  /** Whether to look the namespace up: a deleted pod has failed, and is still there. */
  public static boolean suspected(Observation seen) {
    return seen.pods().stream()
        .anyMatch(it -> it.deleted() != null && it.settled() && !it.hasSucceeded());
  }

  /** Polls, because a pod that was deleted before its namespace causes no further event. */
  public static Optional<Instant> recheckAt(Observation seen) {
    return suspected(seen) ? Optional.of(seen.now().plus(RECHECK)) : Optional.empty();
  }

  public static Optional<Decision> decision(Observation seen) {
    Action delete = Action.deleting(seen.jobs().stream());
    return seen.namespaceIsEnding() && delete instanceof Action.Delete
        ? Optional.of(new Decision(seen.status(), delete, true, Optional.empty()))
        : Optional.empty();
  }
}
