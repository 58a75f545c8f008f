package io.wordmill.operator.decide;

import io.wordmill.crds.Condition;
import io.wordmill.crds.StageStatus;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.spec.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A run keeps one worker image, because two releases may count the same text differently. A run
 * that cannot keep its image starts over as a new run, with the installation's.
 */
final class WorkerImages {
  /** How long a run with work to lose waits for its image, in case the fault is transient. */
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  /** The causes of a blocked stage that may lie in the image. Admission policies check images. */
  private static final Set<String> IMAGE_FAULTS =
      Set.of(
          Blockers.IMAGE_PULL_FAILED,
          Blockers.NOT_STARTED,
          Blockers.PODS_REFUSED,
          Blockers.JOB_REFUSED);

  private WorkerImages() {}

  /** The run's image. Empty if it has had workers, and their image is unknown or was not one. */
  static Optional<String> ofRun(Observation seen, String installed) {
    StageStatus first = seen.status().plan();
    if ((first == null || first.startTime() == null)
        && seen.jobsOfRun().findAny().isEmpty()
        && seen.attemptsOfRun().findAny().isEmpty()) {
      return Optional.of(installed);
    }
    if (seen.status().workerImage() != null) {
      return Optional.of(seen.status().workerImage());
    }
    // Release 0.1.0 recorded no image. Prefer the Jobs': a webhook may rewrite the image of a pod.
    List<String> images = seen.jobsOfRun().map(StageJob::image).distinct().toList();
    if (images.isEmpty()) {
      images = seen.attemptsOfRun().map(Attempt::image).distinct().toList();
    }
    return images.size() == 1 ? Optional.of(images.getFirst()) : Optional.empty();
  }

  /** When to start over, for a run whose image is no longer the installation's. */
  static Optional<Instant> startOverAt(Observation seen, Progress progress, Standing standing) {
    // Both recorded and still true, so that neither one pass nor an old status ends a run.
    Optional<Condition> blocked =
        standing.blocker().isPresent()
            ? seen.status().holding(Condition.BLOCKED)
            : Optional.empty();
    Optional<Attempt> running =
        seen.attemptsOfRun().filter(it -> it.state() instanceof Attempt.Running).findFirst();
    StageStatus first = progress.of(Stage.PLAN);
    if (first.completionTime() == null) {
      // There is no work to lose yet. An image that is not a worker's may crash, or hang.
      return blocked.isPresent() || first.failedAttempts() > 0
          ? Optional.of(seen.now())
          : running.map(it -> it.created().plus(TIMEOUT));
    }
    if (running.isPresent() || standing.blocker().filter(WorkerImages::mayBeTheImage).isEmpty()) {
      return Optional.empty();
    }
    return blocked.map(it -> it.lastTransitionTime().plus(TIMEOUT));
  }

  private static boolean mayBeTheImage(Cause blocker) {
    return IMAGE_FAULTS.contains(blocker.reason()) && !blocker.message().contains("exceeded quota");
  }
}
