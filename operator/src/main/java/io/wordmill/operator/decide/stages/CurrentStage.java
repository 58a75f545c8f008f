package io.wordmill.operator.decide.stages;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.wordmill.crds.FailedAttempt;
import io.wordmill.crds.Phase;
import io.wordmill.crds.StageStatus;
import io.wordmill.operator.children.JobFactory;
import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.decide.outcome.Cause;
import io.wordmill.operator.decide.outcome.Standing;
import io.wordmill.operator.decide.pods.Blockers;
import io.wordmill.operator.decide.pods.Failures;
import io.wordmill.operator.decide.pods.NodeWaits;
import io.wordmill.operator.observe.IndexedStage;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the current stage the Job that it needs. */
public record CurrentStage(Observation seen, IndexedStage stage) {
  /** How soon a Job that was refused, or that has not appeared in the cache, is sent again. */
  private static final Duration CREATE_RECHECK = Duration.ofSeconds(15);

  public Standing standing() {
    StageStatus status = seen.statusOf(stage);
    String label = stage.name().label();
    String done = "%d of %d %s tasks are done".formatted(status.done(), status.total(), label);
    if (seen.spec().suspend()) {
      return Standing.of(Phase.Suspended, "spec.suspend is set; " + done);
    }
    Optional<StageJob> job = job();
    if (job.filter(StageJob::queued).isPresent()) {
      return Standing.of(Phase.Queued, Queues.reason(stage.name(), job.get(), seen))
          .blockedBy(Blockers.of(stage.name(), job.get(), seen));
    }
    List<FailedAttempt> failures = seen.status().recentFailures();
    String trouble =
        status.failedAttempts() == 0 || failures.isEmpty()
            ? ""
            : "; the last failed attempt: " + failures.getLast().message();
    String waiting = job.flatMap(NodeWaits::reason).map(reason -> "; " + reason).orElse("");
    return Standing.of(stage.phase(), done + waiting + trouble)
        .blockedBy(
            job.isEmpty()
                ? Blockers.ofMissingJob(seen)
                : Blockers.of(stage.name(), job.get(), seen));
  }

  public Optional<Cause> fatalFailure() {
    return job()
        .flatMap(job -> Failures.fatal(stage.name(), job, seen.status().recentFailures()))
        .or(() -> Queues.fatal(stage.name(), seen))
        .or(() -> LostJobs.fatal(seen));
  }

  public Action action(Standing standing, JobFactory factory) {
    StageJob job = job().orElse(null);
    if (job == null) {
      return seen.spec().suspend() || seen.refusal() != null || LostJobs.heldUntil(seen).isPresent()
          ? Action.none()
          : new Action.Create(wanted(factory));
    }
    // A Job's template cannot change. Replacing one costs a pod for each finished task, to replay
    // its report, so an edit waits for the next stage unless this one is stuck.
    boolean stuck =
        standing.blocker().isPresent()
            || standing.phase() == Phase.Queued
            || NodeWaits.reason(job).isPresent();
    // The stage is not over, so the report that would end it was lost with its pod.
    boolean lostReport = job.hasAllReports();
    if (lostReport || (stuck && !job.hasTemplateOf(wanted(factory)))) {
      return Action.deleting(Stream.of(job));
    }
    if (!job.isLive()) {
      return Action.none();
    }
    int parallelism = factory.parallelism(stage.name(), job.completions());
    if (job.hasQueue()) {
      int least = factory.minParallelism(stage.name(), parallelism);
      return Queues.resize(new Action.Resize(job, parallelism, least), seen);
    }
    return job.parallelism() != parallelism
        ? new Action.Resize(job, parallelism, 0)
        : Action.none();
  }

  public Optional<Instant> recheckAt() {
    StageJob job = job().orElse(null);
    if (job == null) {
      return seen.spec().suspend()
          ? Optional.empty()
          : LostJobs.heldUntil(seen).or(() -> Optional.of(seen.now().plus(CREATE_RECHECK)));
    }
    return job.queued() ? Optional.of(Queues.recheckAt(seen)) : Blockers.recheckAt(job, seen.now());
  }

  private Optional<StageJob> job() {
    return seen.jobOf(stage.name());
  }

  private Job wanted(JobFactory factory) {
    StageStatus status = seen.statusOf(stage);
    // If every task has succeeded, only the report is missing, and any one task replays it.
    int tasks = status.done() == status.total() ? 1 : status.total();
    return factory.forStage(stage.name(), seen.work(), tasks, status.failedAttempts());
  }
}
