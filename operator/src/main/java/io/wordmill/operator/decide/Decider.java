package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Phase;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.children.Installation;
import io.wordmill.operator.children.StageJobs;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The life of a WordCountJob: it runs, ends, and is stopped for deletion or for the next run. */
public final class Decider {
  /** How soon a Job that was refused, or that has not shown up in the cache, is sent again. */
  private static final Duration CREATE_RECHECK = Duration.ofSeconds(15);

  private static final int LEFT_BEHIND_KEPT = 10;

  private final Installation installation;

  public Decider(Installation installation) {
    this.installation = installation;
  }

  public Decision decide(Observation seen) {
    return EndingNamespaces.decision(seen).orElseGet(() -> advance(seen));
  }

  private Decision advance(Observation seen) {
    WordCountJobStatus status = seen.status();
    if (seen.job().isMarkedForDeletion()) {
      return status.workDirectory() == null && status.phase() != Phase.Stopping
          ? new Decision(status, Action.none(), false, Optional.empty())
          : stop(seen, Standing.of(Phase.Stopping, "cleaning up before deletion"));
    }
    if (status.run() == null) {
      return run(seen.withStatus(Runs.next(seen, List.of())));
    }
    if (Runs.isSuperseded(seen)) {
      return restart(seen);
    }
    if (status.phase() == Phase.Complete) {
      return complete(seen, Progress.recorded(status));
    }
    return status.stopTime() == null
        ? run(seen)
        : fail(seen, Standing.recorded(Phase.Failed, status));
  }

  private Decision run(Observation seen) {
    Progress progress = Progress.observed(seen);
    if (progress.current().isEmpty()) {
      return complete(seen, progress);
    }
    Optional<String> image = WorkerImages.ofRun(seen, installation.workerImage());
    if (image.isEmpty()) {
      return restart(seen);
    }
    return runStage(seen, progress.withWorkerImage(image.get()), image.get());
  }

  private Decision runStage(Observation seen, Progress progress, String image) {
    Stage stage = progress.current().orElseThrow();
    Optional<StageJob> job = seen.jobOf(stage);
    Standing standing = Stages.standing(stage, progress, seen);
    Optional<Cause> fatal =
        Admission.refusal(seen.run(), seen.spec(), installation)
            .or(() -> job.flatMap(it -> Failures.fatal(stage, it, progress)))
            .or(() -> Deadlines.exceeded(seen, standing));
    if (fatal.isPresent()) {
      return fail(seen, Standing.of(Phase.Failed, fatal.get()));
    }
    Optional<Instant> startOver =
        image.equals(installation.workerImage())
            ? Optional.empty()
            : WorkerImages.startOverAt(seen, progress, standing);
    if (startOver.isPresent() && !seen.now().isBefore(startOver.get())) {
      return restart(seen);
    }
    Action action =
        Action.deleting(earlierRunsJobs(seen))
            .orElse(() -> LostNodes.action(seen))
            .orElse(
                () ->
                    Stages.action(
                        stage, progress, standing, seen, new StageJobs(seen.job(), image)))
            .orElse(() -> Sidecars.action(seen));
    Optional<Instant> ofStage =
        job.isPresent()
            ? Blockers.recheckAt(job.get(), seen.now())
            : Optional.of(seen.now().plus(CREATE_RECHECK)).filter(_ -> !seen.spec().suspend());
    return new Decision(
        Statuses.of(seen, progress, standing, seen.status().leftBehind()),
        action,
        true,
        Decision.earliest(
            List.of(
                ofStage,
                startOver,
                LostNodes.recheckAt(seen),
                EndingNamespaces.recheckAt(seen),
                Deadlines.of(seen, standing.phase()))));
  }

  private static Decision complete(Observation seen, Progress progress) {
    Counters counters = progress.counters();
    String message =
        String.format(
            Locale.ROOT,
            "counted %,d words, %,d of them distinct",
            counters.get(Counter.WORDS),
            counters.get(Counter.DISTINCT_WORDS));
    return retain(
        seen,
        Statuses.of(
            seen, progress, Standing.of(Phase.Complete, message), seen.status().leftBehind()));
  }

  private Decision fail(Observation seen, Standing failed) {
    Optional<TaskReport> commit = LateCommits.report(seen);
    if (commit.isPresent()) {
      return complete(seen, Progress.recorded(seen.status()).committed(commit.get(), seen.now()));
    }
    Decision cleanup = stop(seen, failed);
    if (cleanup.holdsDeletion()) {
      return LateCommits.withholding(cleanup, failed.cause(), seen);
    }
    Decision retention = retain(seen, cleanup.status());
    return new Decision(
        cleanup.status(), cleanup.action().orElse(retention::action), false, retention.recheckAt());
  }

  private Decision restart(Observation seen) {
    // A run that starts over for its image may have published the output already.
    Optional<TaskReport> commit = LateCommits.report(seen);
    if (commit.isPresent() && Runs.isWanted(seen)) {
      return complete(seen, Progress.recorded(seen.status()).committed(commit.get(), seen.now()));
    }
    Decision cleanup =
        stop(
            seen,
            Standing.of(
                Phase.Stopping,
                Runs.isWanted(seen)
                    ? "cleaning up, to start over with the worker image "
                        + installation.workerImage()
                    : "cleaning up before the next run"));
    if (cleanup.holdsDeletion()) {
      return cleanup;
    }
    return run(seen.withStatus(Runs.next(seen, cleanup.status().leftBehind())));
  }

  private Decision stop(Observation seen, Standing standing) {
    WordCountJobStatus before = seen.status();
    Progress progress =
        before.stopTime() == null
            ? Cleanup.atStop(Progress.observed(seen), seen)
            : Progress.recorded(before);
    // Every release can clean up after an earlier one, and the run's own image may be gone.
    StageJobs builder = new StageJobs(seen.job(), installation.workerImage());
    return switch (Cleanup.next(seen, progress.workDirectory(), builder)) {
      case Cleanup.Busy(Action action, Instant recheckAt, Optional<Cause> blocker) ->
          new Decision(
              Statuses.stopping(seen, progress, standing.blockedBy(blocker), before.leftBehind()),
              action,
              true,
              Optional.of(recheckAt));
      case Cleanup.Over(Action action, Optional<String> left) -> {
        List<String> all = Stream.concat(before.leftBehind().stream(), left.stream()).toList();
        List<String> kept = all.subList(Math.max(0, all.size() - LEFT_BEHIND_KEPT), all.size());
        yield new Decision(
            Statuses.stopping(seen, progress.withWorkDirectory(null), standing, kept),
            action,
            false,
            Optional.empty());
      }
    };
  }

  private static Decision retain(Observation seen, WordCountJobStatus status) {
    Instant finished = requireNonNullElse(status.completionTime(), seen.now());
    Action action =
        Action.deleting(earlierRunsJobs(seen))
            .orElse(() -> Retention.action(seen, finished))
            .orElse(() -> Sidecars.action(seen));
    return new Decision(status, action, false, Retention.recheckAt(seen, finished));
  }

  /** Checked by UID, as an earlier resource of the same name may still have Jobs. */
  private static Stream<StageJob> earlierRunsJobs(Observation seen) {
    return seen.jobs().stream()
        .filter(
            job ->
                job.ownerUid().equals(seen.job().getMetadata().getUid())
                    && !job.run().equals(seen.run().name()));
  }
}
