package io.wordmill.operator.decide;

import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;

/**
 * Removes the Jobs of a finished run. The WordCountJob stays, so applying it again runs nothing.
 */
final class Retention {
  /** The output is committed, and this is ample for the other reducers to see that and exit. */
  private static final int STRAGGLER_SECONDS = 30;

  private Retention() {}

  static Action action(Observation seen, Instant finished) {
    return Action.deleting(
        seen.jobsOfRun().filter(job -> !seen.now().isBefore(expiry(job, seen, finished))));
  }

  static Optional<Instant> recheckAt(Observation seen, Instant finished) {
    return seen.jobsOfRun()
        .map(job -> expiry(job, seen, finished))
        .filter(seen.now()::isBefore)
        .min(Comparator.naturalOrder());
  }

  private static Instant expiry(StageJob job, Observation seen, Instant finished) {
    int seconds = seen.spec().retentionSeconds();
    return finished.plusSeconds(job.isLive() ? Math.min(seconds, STRAGGLER_SECONDS) : seconds);
  }
}
