package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Phase;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.observe.Observation;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A reducer may publish the output just as the run is failed, or die between that and its report.
 * The clean-up finds out, so a failure in the reduce stage is held back for a while to hear from
 * it.
 */
final class LateCommits {
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private LateCommits() {}

  /** The clean-up's report, if it found the run's own output. */
  static Optional<TaskReport> report(Observation seen) {
    return seen.jobOf(Stage.CLEAN)
        .flatMap(job -> job.reports().filter(TaskReport::committed).findFirst());
  }

  /** The same step of a failed run's clean-up, but still Reducing while a commit may turn up. */
  static Decision withholding(Decision cleanup, Cause failure, Observation seen) {
    WordCountJobStatus failed = cleanup.status();
    Progress progress = Progress.recorded(failed);
    Instant until = requireNonNullElse(failed.stopTime(), seen.now()).plus(PATIENCE);
    if (!progress.current().equals(Optional.of(Stage.REDUCE)) || !seen.now().isBefore(until)) {
      return cleanup;
    }
    return new Decision(
        Statuses.stopping(
            seen, progress, Standing.of(Phase.Reducing, failure), failed.leftBehind()),
        cleanup.action(),
        true,
        Decision.earliest(List.of(cleanup.recheckAt(), Optional.of(until))));
  }
}
