package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Condition;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.Warning;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why a stage's pods do not run. None of these fails a job: each can be mended, or may pass. */
public final class Blockers {
  static final String UNSCHEDULABLE = "Unschedulable";
  static final String JOB_REFUSED = "JobRefused";
  static final String PODS_REFUSED = "PodsRefused";
  static final String IMAGE_PULL_FAILED = "ImagePullFailed";
  static final String NOT_STARTED = "ContainerNotStarted";

  /** Pods normally start within this time, so no healthy job costs a look at events. */
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  private static final Duration LONGEST_RECHECK = Duration.ofMinutes(5);

  private static final Set<String> PULL_ERRORS =
      Set.of("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
  private static final Set<String> ORDINARY_WAITS =
      Set.of("", "ContainerCreating", "PodInitializing");

  /** A Job without pods, or a pod without a container, that gives no reason. */
  private record Silence(String uid, Instant since, boolean ofPod) {}

  private Blockers() {}

  /** The UID of an object whose events may tell what nothing in the caches does. */
  public static Optional<String> suspect(Observation seen) {
    return seen.jobsOfRun()
        .flatMap(job -> silence(job).stream())
        .filter(it -> !seen.now().isBefore(it.since().plus(PATIENCE)))
        .map(Silence::uid)
        .findFirst();
  }

  static Optional<Cause> of(Stage stage, StageJob job, Observation seen) {
    if (job.queued() || job.parallelism() == 0) {
      return Optional.empty();
    }
    return waiting(job)
        .flatMap(attempt -> startFailure(attempt).stream())
        .findFirst()
        .or(() -> outOfMemory(stage, job))
        .or(() -> silence(job).flatMap(silence -> explanation(silence, seen.warning())))
        .or(() -> unschedulable(job))
        .or(() -> evictedAgain(job));
  }

  /** Why a stage has no Job. The cause stays while the next try is under way. */
  static Optional<Cause> ofMissingJob(Observation seen) {
    return Optional.ofNullable(seen.refusal())
        .map(refusal -> new Cause(JOB_REFUSED, refusal.message()))
        .or(
            () ->
                seen.status()
                    .holding(Condition.BLOCKED)
                    .map(Cause::of)
                    .filter(cause -> cause.reason().equals(JOB_REFUSED)));
  }

  /** Events are not watched, so a silence is looked into again: less often, the longer it lasts. */
  static Optional<Instant> recheckAt(StageJob job, Instant now) {
    return silence(job)
        .map(
            silence -> {
              Duration wait = Duration.between(silence.since(), now).dividedBy(2);
              return now.plusSeconds(
                  Math.clamp(wait.toSeconds(), PATIENCE.toSeconds(), LONGEST_RECHECK.toSeconds()));
            });
  }

  static Optional<Cause> startFailure(Attempt attempt) {
    if (attempt.state() instanceof Attempt.Starting(String reason, String message)
        && !ORDINARY_WAITS.contains(reason)) {
      return Optional.of(
          new Cause(
              PULL_ERRORS.contains(reason) ? IMAGE_PULL_FAILED : NOT_STARTED,
              reason + ": " + message));
    }
    return Optional.empty();
  }

  private static Optional<Cause> outOfMemory(Stage stage, StageJob job) {
    BitSet succeeded = job.succeeded();
    return job.attempts().stream()
        .filter(attempt -> !succeeded.get(attempt.index()))
        .flatMap(attempt -> attempt.failure().stream())
        .map(exit -> Failures.causeOf(stage, exit))
        .filter(cause -> cause.reason().equals(Reason.OutOfMemory.name()))
        .findFirst();
  }

  /** An eviction spends no retry, so a task that itself fills a node's disk would never end. */
  private static Optional<Cause> evictedAgain(StageJob job) {
    BitSet succeeded = job.succeeded();
    BitSet evicted = new BitSet();
    for (Attempt attempt : job.attempts()) {
      if (attempt.wasEvictedByKubelet() && !succeeded.get(attempt.index())) {
        if (evicted.get(attempt.index())) {
          return Optional.of(
              new Cause(
                  "NodePressure",
                  "task %d keeps being evicted from nodes that are short of disk or memory: see pod %s, and request enough ephemeral-storage"
                      .formatted(attempt.index(), attempt.name())));
        }
        evicted.set(attempt.index());
      }
    }
    return Optional.empty();
  }

  /** Pods that wait for their turn while others run are how a full cluster works. */
  private static Optional<Cause> unschedulable(StageJob job) {
    if (!waiting(job).allMatch(attempt -> attempt.state() instanceof Attempt.Unscheduled)) {
      return Optional.empty();
    }
    return waiting(job)
        .map(attempt -> ((Attempt.Unscheduled) attempt.state()).refusal())
        .filter(Objects::nonNull)
        .findFirst()
        .map(message -> new Cause(UNSCHEDULABLE, message));
  }

  private static Optional<Silence> silence(StageJob job) {
    if (!job.isLive()
        || job.queued()
        || job.parallelism() == 0
        || waiting(job).anyMatch(Attempt::hasStarted)) {
      return Optional.empty();
    }
    if (waiting(job).findAny().isEmpty()) {
      Stream<Instant> exits =
          job.attempts().stream()
              .map(
                  attempt ->
                      attempt.state() instanceof Attempt.Exited exit
                          ? exit.time()
                          : attempt.created());
      return Optional.of(
          new Silence(
              job.uid(),
              Collections.max(Stream.concat(Stream.of(job.resumed()), exits).toList()),
              false));
    }
    return waiting(job)
        .filter(
            attempt ->
                attempt.state() instanceof Attempt.Starting && startFailure(attempt).isEmpty())
        .findFirst()
        .map(
            attempt ->
                new Silence(
                    attempt.uid(),
                    requireNonNullElse(attempt.scheduled(), attempt.created()),
                    true));
  }

  private static Optional<Cause> explanation(Silence silence, @Nullable Warning warning) {
    if (warning == null
        || !warning.uid().equals(silence.uid())
        || warning.time().isBefore(silence.since())) {
      return Optional.empty();
    }
    return switch (warning.reason()) {
      case "FailedCreate" -> Optional.of(new Cause(PODS_REFUSED, warning.message()));
      case "FailedMount", "FailedAttachVolume" ->
          Optional.of(new Cause("MountFailed", warning.message()));
      case "FailedScheduling" -> Optional.empty();
      default ->
          silence.ofPod()
              ? Optional.of(new Cause(NOT_STARTED, warning.message()))
              : Optional.empty();
    };
  }

  /** The pods that are still to finish. */
  private static Stream<Attempt> waiting(StageJob job) {
    return job.attempts().stream()
        .filter(attempt -> !attempt.hasExited() && attempt.deleted() == null);
  }
}
