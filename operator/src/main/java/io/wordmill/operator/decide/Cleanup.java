package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Condition;
import io.wordmill.crds.FailedAttempt;
import io.wordmill.crds.WorkDirectory;
import io.wordmill.operator.children.StageJobs;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.Refusal;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends a run that will not finish: stops its pods, then removes its work directory or gives up. */
final class Cleanup {
  /** Pods on a lost node never stop. Removing the work directory fences them all the same. */
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);

  private static final Duration CLEAN_PATIENCE = Duration.ofSeconds(90);

  /** An autoscaler may take 15 minutes to bring a node. */
  private static final Duration CAPACITY_PATIENCE = Duration.ofMinutes(16);

  /** A planner that ends with one of these has not reached storage. */
  private static final Set<String> BEFORE_STORAGE =
      Set.of(Reason.InvalidSpec.name(), Reason.AuthenticationFailed.name());

  /** Where the clean-up stands. */
  sealed interface Step {}

  /** Not over yet. */
  record Busy(Action action, Instant recheckAt, Optional<Cause> blocker) implements Step {}

  /** Over. With {@code leftBehind}, it was given up: that names the directory and the cause. */
  record Over(Action action, Optional<String> leftBehind) implements Step {}

  private Cleanup() {}

  /** Settles, as a run is stopped, whether it has a work directory to remove. */
  static Progress atStop(Progress progress, Observation seen) {
    boolean blocked = seen.status().holding(Condition.BLOCKED).isPresent();
    if (!blocked && seen.attemptsOfRun().anyMatch(it -> it.state() instanceof Attempt.Starting)) {
      return progress.withWorkDirectoryUsed();
    }
    List<FailedAttempt> failures = progress.failures();
    boolean refusedAtOnce =
        progress.current().equals(Optional.of(Stage.PLAN))
            && failures.size() == 1
            && BEFORE_STORAGE.contains(failures.getFirst().reason());
    WorkDirectory directory = progress.workDirectory();
    return directory != null && directory.used() && !refusedAtOnce
        ? progress
        : progress.withWorkDirectory(null);
  }

  static Step next(Observation seen, @Nullable WorkDirectory directory, StageJobs builder) {
    Optional<StageJob> cleaner = seen.jobOf(Stage.CLEAN);
    // A Job that has ended, or will by itself, stays for the logs of its pods.
    Action stop =
        Action.deleting(
            seen.jobsOfRun().filter(job -> job.isLive() && !cleaner.equals(Optional.of(job))));
    if (directory == null) {
      return new Over(stop.orElse(() -> Action.deleting(cleaner.stream())), Optional.empty());
    }
    if (cleaner.isPresent()) {
      return watch(cleaner.get(), directory, seen);
    }
    Instant stopped = requireNonNullElse(seen.status().stopTime(), seen.now()).plus(STOP_PATIENCE);
    boolean stopping =
        !stop.equals(Action.none()) || !seen.attemptsOfRun().allMatch(Attempt::hasExited);
    if (stopping && seen.now().isBefore(stopped)) {
      return new Busy(stop, stopped, Optional.empty());
    }
    // A namespace that is being deleted refuses for good.
    Refusal refusal = seen.refusal();
    if (refusal != null
        && !(refusal.mayPass() && seen.now().isBefore(stopped.plus(CLEAN_PATIENCE)))) {
      return givenUp(directory, refusal.message(), stop);
    }
    Action create =
        refusal == null
            ? new Action.Create(builder.cleaning(seen.run(), directory))
            : Action.none();
    return new Busy(create, seen.now().plus(STOP_PATIENCE), Blockers.ofMissingJob(seen));
  }

  private static Step watch(StageJob cleaner, WorkDirectory directory, Observation seen) {
    Action remove = Action.deleting(Stream.of(cleaner));
    if (cleaner.hasAllReports()) {
      return new Over(remove, Optional.empty());
    }
    Optional<Cause> blocker = Blockers.of(Stage.CLEAN, cleaner, seen);
    Instant deadline = deadline(cleaner, blocker);
    if ((cleaner.isLive() || cleaner.hasSucceeded()) && seen.now().isBefore(deadline)) {
      Instant recheck =
          Blockers.recheckAt(cleaner, seen.now()).filter(deadline::isAfter).orElse(deadline);
      return new Busy(Sidecars.action(seen), recheck, blocker);
    }
    Optional<Cause> failure =
        cleaner.attempts().reversed().stream()
            .flatMap(it -> it.failure().stream())
            .findFirst()
            .map(exit -> Failures.causeOf(Stage.CLEAN, exit));
    return givenUp(
        directory,
        failure.or(() -> blocker).map(Cause::message).orElse("the clean-up did not end in time"),
        remove);
  }

  private static Instant deadline(StageJob cleaner, Optional<Cause> blocker) {
    if (cleaner.queued()
        || blocker.filter(cause -> cause.reason().equals(Blockers.UNSCHEDULABLE)).isPresent()) {
      return cleaner.created().plus(CAPACITY_PATIENCE);
    }
    return cleaner.attempts().stream()
        .map(Attempt::scheduled)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(cleaner.resumed())
        .plus(CLEAN_PATIENCE);
  }

  private static Step givenUp(WorkDirectory directory, String why, Action action) {
    return new Over(
        action, Optional.of(new Cause("", directory.path() + " (" + why + ")").message()));
  }
}
