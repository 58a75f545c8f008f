package io.wordmill.operator.decide.ending;

import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;

/** Removes the Jobs of a finished run. The resource stays, so applying it again runs nothing. */
public final class Retention {
  /** Time for the remaining tasks to notice that the output is committed, and to exit. */
  private static final int STRAGGLER_SECONDS = 30;

  private Retention() {}

  public static Action action(Observation seen, Instant finished) {
    return Action.deleting(
        seen.jobsOfRun().filter(job -> seen.hasReached(expiry(job, seen, finished))));
  }

  public static Optional<Instant> recheckAt(Observation seen, Instant finished) {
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
