package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.FailedAttempt;
import io.wordmill.crds.StageStatus;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.crds.WorkDirectory;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a run has achieved. It starts from the status, so it survives the loss of any Job or pod.
 */
record Progress(
    Map<Stage, StageStatus> stages,
    Counters counters,
    List<FailedAttempt> failures,
    @Nullable WorkDirectory workDirectory,
    @Nullable String workerImage) {
  private static final List<Stage> PIPELINE = List.of(Stage.PLAN, Stage.MAP, Stage.REDUCE);

  static Progress recorded(WordCountJobStatus status) {
    Map<Stage, StageStatus> stages = new EnumMap<>(Stage.class);
    PIPELINE.forEach(stage -> stages.compute(stage, (_, _) -> status.of(stage)));
    return new Progress(
        stages,
        new Counters(status.counters()),
        status.recentFailures(),
        status.workDirectory(),
        status.workerImage());
  }

  /** The recorded progress, and what the Jobs and pods add to it. */
  static Progress observed(Observation seen) {
    Progress progress = recorded(seen.status());
    for (Stage stage : PIPELINE) {
      if (progress.current().equals(Optional.of(stage))) {
        progress = progress.advance(stage, seen);
      }
    }
    return progress;
  }

  /** The first stage that is not over; none once the output is committed. */
  Optional<Stage> current() {
    return PIPELINE.stream()
        .filter(stage -> !stages.containsKey(stage) || of(stage).completionTime() == null)
        .findFirst();
  }

  StageStatus of(Stage stage) {
    return stages.getOrDefault(stage, StageStatus.of(1));
  }

  Progress withWorkDirectory(@Nullable WorkDirectory directory) {
    return new Progress(stages, counters, failures, directory, workerImage);
  }

  Progress withWorkerImage(String image) {
    return new Progress(stages, counters, failures, workDirectory, image);
  }

  private Progress advance(Stage stage, Observation seen) {
    StageStatus before = of(stage);
    if (before.total() == 0) {
      return finish(stage, seen.now());
    }
    Optional<StageJob> found = seen.jobOf(stage);
    if (found.isEmpty()) {
      // Nobody can tell what the pods of a vanished Job did.
      return before.startTime() == null ? this : withWorkDirectoryUsed();
    }
    StageJob job = found.get();
    int done = job.succeeded().cardinality();
    StageStatus after =
        new StageStatus(
            before.total(),
            Math.max(before.done(), done),
            Math.max(before.failedAttempts(), job.failedAttempts()),
            requireNonNullElse(before.startTime(), job.created()),
            null);
    Progress next =
        new Progress(
                stages, counters, Failures.recent(failures, stage, job), workDirectory, workerImage)
            .with(stage, after);
    if (done > 0
        || after.failedAttempts() > 0
        || job.attempts().stream().anyMatch(Attempt::hasStarted)) {
      next = next.withWorkDirectoryUsed();
    }
    return switch (stage) {
      case PLAN -> next.afterPlan(job, seen.now());
      case MAP -> next.afterMap(job, seen.now());
      case REDUCE -> next.afterReduce(job, seen.now());
      case CLEAN -> throw new IllegalArgumentException("cleaning is no part of the pipeline");
    };
  }

  private Progress afterPlan(StageJob job, Instant now) {
    return job.reports()
        .filter(plan -> plan.partitions() > 0)
        .findFirst()
        .map(
            plan ->
                finish(Stage.PLAN, now)
                    .with(Stage.MAP, StageStatus.of(plan.splits()))
                    .with(Stage.REDUCE, StageStatus.of(plan.partitions()))
                    .withCounters(plan.counters()))
        .orElse(this);
  }

  /** The running total of words is for show: pods may be gone, and the commit has the exact one. */
  private Progress afterMap(StageJob job, Instant now) {
    Map<Integer, Long> wordsOfTasks = new HashMap<>();
    job.attempts()
        .forEach(
            attempt ->
                attempt
                    .result()
                    .ifPresent(
                        report ->
                            wordsOfTasks.put(
                                attempt.index(), report.counters().get(Counter.WORDS))));
    long more =
        wordsOfTasks.values().stream().mapToLong(Long::longValue).sum()
            - counters.get(Counter.WORDS);
    Progress next = more > 0 ? withCounters(counters.plus(Counter.WORDS, more)) : this;
    return job.hasSucceeded() ? next.finish(Stage.MAP, now) : next;
  }

  private Progress afterReduce(StageJob job, Instant now) {
    return job.reports()
        .filter(TaskReport::committed)
        .findFirst()
        .map(commit -> committed(commit, now))
        .orElse(this);
  }

  Progress committed(TaskReport commit, Instant now) {
    return finish(Stage.REDUCE, now).withCounters(commit.counters()).withWorkDirectory(null);
  }

  private Progress finish(Stage stage, Instant now) {
    StageStatus status = of(stage);
    return with(
        stage,
        new StageStatus(
            status.total(),
            status.total(),
            status.failedAttempts(),
            requireNonNullElse(status.startTime(), now),
            now));
  }

  private Progress with(Stage stage, StageStatus status) {
    Map<Stage, StageStatus> changed = new HashMap<>(stages);
    changed.put(stage, status);
    return new Progress(changed, counters, failures, workDirectory, workerImage);
  }

  private Progress withCounters(Counters reported) {
    return new Progress(stages, reported.builtIn(), failures, workDirectory, workerImage);
  }

  Progress withWorkDirectoryUsed() {
    return workDirectory == null ? this : withWorkDirectory(workDirectory.asUsed());
  }
}
