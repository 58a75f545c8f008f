package io.wordmill.operator.decide.stages;

import io.wordmill.crds.Condition;
import io.wordmill.crds.StageStatus;
import io.wordmill.operator.children.Installation;
import io.wordmill.operator.decide.outcome.Cause;
import io.wordmill.operator.decide.outcome.Standing;
import io.wordmill.operator.decide.pods.Blockers;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.WorkerPod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A run keeps one worker image, because two releases may count the same text differently. A run
 * that cannot keep its image starts over as a new run, with the installation's.
 */
public final class WorkerImages {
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

  /** The run's image. Empty if it has had workers whose images are unknown, or differ. */
  public static Optional<String> ofRun(Observation seen, Installation installation) {
    if (firstStage(seen).startTime() == null
        && seen.jobsOfRun().findAny().isEmpty()
        && seen.podsOfRun().findAny().isEmpty()) {
      return Optional.of(installation.workerImage());
    }
    if (seen.status().workerImage() != null) {
      return Optional.of(seen.status().workerImage());
    }
    // Release 0.1.0 recorded no image. Prefer the Jobs': a webhook may rewrite the image of a pod.
    List<String> images = seen.jobsOfRun().map(StageJob::image).distinct().toList();
    if (images.isEmpty()) {
      images = seen.podsOfRun().map(WorkerPod::image).distinct().toList();
    }
    return images.size() == 1 ? Optional.of(images.getFirst()) : Optional.empty();
  }

  /** When to start over, if the run's image is no longer the installation's. */
  public static Optional<Instant> startOverAt(
      Observation seen, Standing standing, Installation installation) {
    if (installation.workerImage().equals(seen.status().workerImage())) {
      return Optional.empty();
    }
    // The stage must have been blocked in an earlier pass, and still be blocked now.
    Optional<Condition> blocked =
        standing.blocker().isPresent()
            ? seen.status().holding(Condition.BLOCKED)
            : Optional.empty();
    Optional<WorkerPod> running =
        seen.podsOfRun().filter(it -> it.state() instanceof WorkerPod.Running).findFirst();
    StageStatus first = firstStage(seen);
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

  private static StageStatus firstStage(Observation seen) {
    return seen.statusOf(seen.pipeline().stages().getFirst());
  }

  private static boolean mayBeTheImage(Cause blocker) {
    return IMAGE_FAULTS.contains(blocker.reason()) && !blocker.message().contains("exceeded quota");
  }
}
