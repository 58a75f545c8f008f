package io.wordmill.operator.decide;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.wordmill.crds.Phase;
import io.wordmill.crds.StageStatus;
import io.wordmill.operator.children.Names;
import io.wordmill.operator.children.StageJobs;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.spec.Stage;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gives the current stage the Job that it needs. */
final class Stages {
  private Stages() {}

  static Standing standing(Stage stage, Progress progress, Observation seen) {
    StageStatus status = progress.of(stage);
    String done =
        "%d of %d %s tasks are done".formatted(status.done(), status.total(), stage.label());
    if (seen.spec().suspend()) {
      return Standing.of(Phase.Suspended, "spec.suspend is set; " + done);
    }
    Optional<StageJob> job = seen.jobOf(stage);
    if (job.filter(StageJob::queued).isPresent()) {
      return Standing.of(
          Phase.Queued, "the " + stage.label() + " Job is suspended until its queue admits it");
    }
    String trouble =
        status.failedAttempts() == 0 || progress.failures().isEmpty()
            ? ""
            : "; the last failed attempt: " + progress.failures().getLast().message();
    return Standing.of(phaseOf(stage), done + trouble)
        .blockedBy(
            job.isEmpty() ? Blockers.ofMissingJob(seen) : Blockers.of(stage, job.get(), seen));
  }

  static Action action(
      Stage stage, Progress progress, Standing standing, Observation seen, StageJobs builder) {
    StageStatus status = progress.of(stage);
    // If every task has succeeded, only the report is missing, and any one task replays it.
    int tasks = status.done() == status.total() ? 1 : status.total();
    Supplier<Job> wanted =
        () -> builder.counting(seen.run(), stage, tasks, status.failedAttempts());
    Optional<StageJob> found = seen.jobOf(stage);
    if (found.isEmpty()) {
      return seen.spec().suspend() || seen.refusal() != null
          ? Action.none()
          : new Action.Create(wanted.get());
    }
    StageJob job = found.get();
    // A Job's template cannot change. Replacing one costs a pod for each finished task, to replay
    // its report, so an edit waits for the next stage unless this one is stuck.
    boolean stuck = standing.blocker().isPresent() || standing.phase() == Phase.Queued;
    // The stage is not over, so the report that would end it was lost with its pod.
    boolean lostReport = job.hasAllReports();
    if (lostReport || (stuck && !hasTemplateOf(wanted.get(), job))) {
      return Action.deleting(Stream.of(job));
    }
    int parallelism = builder.parallelism(stage, job.completions());
    return job.isLive() && job.parallelism() != parallelism
        ? new Action.Resize(job, parallelism)
        : Action.none();
  }

  private static boolean hasTemplateOf(Job wanted, StageJob job) {
    return job.template()
        .equals(wanted.getMetadata().getAnnotations().get(Names.TEMPLATE_ANNOTATION));
  }

  private static Phase phaseOf(Stage stage) {
    return switch (stage) {
      case PLAN -> Phase.Planning;
      case MAP -> Phase.Mapping;
      case REDUCE -> Phase.Reducing;
      case CLEAN -> Phase.Stopping;
    };
  }
}
