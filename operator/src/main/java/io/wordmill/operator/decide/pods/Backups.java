package io.wordmill.operator.decide.pods;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.StageSettings;
import io.wordmill.crds.StageStatus;
import io.wordmill.operator.children.BackupJobs;
import io.wordmill.operator.children.JobFactory;
import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.observe.Backup;
import io.wordmill.operator.observe.IndexedStage;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.WorkerPod;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a straggler's task a second time, on another node. The workers settle which attempt counts:
 * the first to publish. The other is then stopped.
 */
public record Backups(Observation seen, IndexedStage stage) {
  /** A straggler has run for twice the median and this much more. */
  private static final Duration MARGIN = Duration.ofSeconds(30);

  /** A stage gets one backup for so many tasks, and at least one. */
  private static final int TASKS_PER_BACKUP = 10;

  /** Stops whichever attempt has lost. This goes on after the stage, and the run, have ended. */
  public static Action stopLosers(Observation seen) {
    List<WorkerPod> overtaken = seen.jobsOfRun().flatMap(Backups::overtakenPods).toList();
    return overtaken.isEmpty()
        ? Action.deleting(seen.jobsOfRun().filter(job -> isUnwantedBackup(job, seen)))
        : new Action.Supersede(overtaken);
  }

  /**
   * Records the stage's backups and its median, which outlast its Jobs and pods. The median never
   * falls, because tasks that only report a stored result, as in a retried run, end in a second.
   */
  public static Observation recorded(Observation seen, IndexedStage stage) {
    StageJob job = seen.jobOf(stage.name()).orElse(null);
    if (job == null) {
      return seen;
    }
    StageStatus before = seen.statusOf(stage);
    List<Long> times = job.pods().stream().flatMap(Backups::secondsToSucceed).sorted().toList();
    Long median = before.medianSeconds();
    if (!times.isEmpty()) {
      median = Math.max(requireNonNullElse(median, 0L), times.get((times.size() - 1) / 2));
    }
    int started =
        backupsOf(job, seen).mapToInt(it -> requireNonNull(it.backup()).number()).max().orElse(0);
    StageStatus status =
        before.edit().medianSeconds(median).backups(Math.max(before.backups(), started)).build();
    return seen.withStatus(seen.status().with(stage.name(), status));
  }

  /** A backup that the API server refuses is sent again in a later pass, and blocks nothing. */
  public Action action(JobFactory factory) {
    // A worker that does not answer for its progress may be frozen, so it comes first.
    WorkerPod straggler =
        candidates()
            .filter(it -> seen.hasReached(dueAt(it)))
            .min(
                Comparator.comparing((WorkerPod it) -> seen.progress().containsKey(it.uid()))
                    .thenComparing(WorkerPod::started))
            .orElse(null);
    if (straggler == null || seen.refusal() != null) {
      return Action.none();
    }
    return new Action.Create(
        BackupJobs.of(
            factory.forStage(stage.name(), seen.work(), 1, 0),
            straggler.jobUid(),
            seen.statusOf(stage).backups() + 1,
            straggler.index(),
            ((WorkerPod.Running) straggler.state()).node()));
  }

  public Optional<Instant> recheckAt() {
    return candidates()
        .map(this::dueAt)
        .filter(seen.now()::isBefore)
        .min(Comparator.naturalOrder());
  }

  /** The running tasks without a backup, if the stage may start one. */
  private Stream<WorkerPod> candidates() {
    StageJob job = seen.jobOf(stage.name()).orElse(null);
    StageStatus status = seen.statusOf(stage);
    if (job == null
        || !mayRunBackups(job, seen)
        || !seen.spec().backsUp(stage.name())
        || status.medianSeconds() == null
        || status.backups() >= Math.max(1, status.total() / TASKS_PER_BACKUP)) {
      return Stream.empty();
    }
    BitSet succeeded = job.succeeded();
    List<WorkerPod> running =
        job.pods().stream()
            .filter(it -> it.state() instanceof WorkerPod.Running && !succeeded.get(it.index()))
            .toList();
    long runningTasks = running.stream().mapToInt(WorkerPod::index).distinct().count();
    boolean someTaskWaits = succeeded.cardinality() + runningTasks < job.completions();
    int mostPods =
        requireNonNullElse(
            seen.spec().settingsOf(stage.name()).parallelism(), StageSettings.DEFAULT_PARALLELISM);
    // Until half have finished, the median is that of the quickest, such as a small last split.
    if (someTaskWaits
        || 2 * succeeded.cardinality() < job.completions()
        || running.size() + backupsOf(job, seen).filter(StageJob::isLive).count() >= mostPods) {
      return Stream.empty();
    }
    BitSet backedUp = new BitSet();
    backupsOf(job, seen).forEach(it -> backedUp.set(requireNonNull(it.backup()).index()));
    return running.stream().filter(it -> !backedUp.get(it.index()));
  }

  private Instant dueAt(WorkerPod pod) {
    long median = requireNonNull(seen.statusOf(stage).medianSeconds());
    return pod.started().plusSeconds(2 * median).plus(MARGIN);
  }

  private static Stream<StageJob> backupsOf(StageJob job, Observation seen) {
    return seen.jobsOfRun()
        .filter(it -> it.backup() != null && it.backup().stageUid().equals(job.uid()));
  }

  private static Stream<Long> secondsToSucceed(WorkerPod pod) {
    return pod.state() instanceof WorkerPod.Exited exit && exit.code() == 0
        ? Stream.of(Math.max(0, Duration.between(pod.started(), exit.time()).toSeconds()))
        : Stream.empty();
  }

  /** Includes a pod that the Job creates afterwards, to retry an attempt that had failed. */
  private static Stream<WorkerPod> overtakenPods(StageJob job) {
    BitSet won = new BitSet();
    job.backupPods().stream().filter(WorkerPod::hasSucceeded).forEach(it -> won.set(it.index()));
    return job.pods().stream().filter(it -> won.get(it.index()) && !it.hasExited());
  }

  /** A backup that has ended stays, for its report or its log. */
  private static boolean isUnwantedBackup(StageJob job, Observation seen) {
    Backup backup = job.backup();
    return backup != null
        && job.isLive()
        && seen.jobsOfRun()
            .filter(it -> it.uid().equals(backup.stageUid()))
            .noneMatch(it -> mayRunBackups(it, seen) && !it.succeeded().get(backup.index()));
  }

  private static boolean mayRunBackups(StageJob job, Observation seen) {
    return job.isLive() && !job.queued() && !seen.spec().suspend();
  }
}
