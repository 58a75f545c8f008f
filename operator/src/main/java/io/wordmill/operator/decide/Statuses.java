package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Condition;
import io.wordmill.crds.Phase;
import io.wordmill.crds.StageStatus;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.observe.Observation;
import io.wordmill.spec.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a status. Times come from the previous one, so an unchanged run gives an equal status. */
final class Statuses {
  private Statuses() {}

  static WordCountJobStatus of(
      Observation seen, Progress progress, Standing standing, List<String> leftBehind) {
    return of(seen, progress, standing, leftBehind, seen.status().stopTime());
  }

  /** The status of a run that is being stopped, or has been. */
  static WordCountJobStatus stopping(
      Observation seen, Progress progress, Standing standing, List<String> leftBehind) {
    return of(
        seen,
        progress,
        standing,
        leftBehind,
        requireNonNullElse(seen.status().stopTime(), seen.now()));
  }

  private static WordCountJobStatus of(
      Observation seen,
      Progress progress,
      Standing standing,
      List<String> leftBehind,
      @Nullable Instant stopTime) {
    WordCountJobStatus before = seen.status();
    Instant now = seen.now();
    Phase phase = standing.phase();
    Instant since = before.activeSince();
    boolean active = Deadlines.counts(phase);
    return new WordCountJobStatus(
        seen.job().getMetadata().getGeneration(),
        phase,
        conditions(seen, standing),
        before.run(),
        progress.workerImage(),
        before.startTime(),
        phase.isFinished() ? requireNonNullElse(before.completionTime(), now) : null,
        stopTime,
        active ? requireNonNullElse(since, now) : null,
        before.activeSeconds()
            + (active || since == null ? 0 : Duration.between(since, now).toSeconds()),
        progress.stages().get(Stage.PLAN),
        progress.stages().get(Stage.MAP),
        progress.stages().get(Stage.REDUCE),
        progress.counters().values(),
        progress.stages().values().stream().mapToInt(StageStatus::failedAttempts).sum(),
        progress.failures(),
        progress.workDirectory(),
        leftBehind);
  }

  /** Ready is always there. The others are there only while they are True, as on a Job. */
  private static List<Condition> conditions(Observation seen, Standing standing) {
    Phase phase = standing.phase();
    Cause cause =
        phase.isFinished() ? standing.cause() : standing.blocker().orElse(standing.cause());
    List<String> holding =
        switch (phase) {
          case Complete -> List.of(Condition.COMPLETE);
          case Failed -> List.of(Condition.FAILED, Condition.STALLED);
          case Suspended -> List.of(Condition.RECONCILING, Condition.SUSPENDED);
          case Pending, Planning, Mapping, Reducing, Queued, Stopping ->
              List.of(Condition.RECONCILING);
        };
    List<Condition> conditions = new ArrayList<>();
    conditions.add(condition(seen, Condition.READY, phase == Phase.Complete, cause));
    holding.forEach(type -> conditions.add(condition(seen, type, true, cause)));
    standing
        .blocker()
        .ifPresent(blocker -> conditions.add(condition(seen, Condition.BLOCKED, true, blocker)));
    return conditions;
  }

  private static Condition condition(Observation seen, String type, boolean holds, Cause cause) {
    Instant since =
        seen.status().conditions().stream()
            .filter(it -> it.type().equals(type) && it.holds() == holds)
            .findFirst()
            .map(Condition::lastTransitionTime)
            .orElse(seen.now());
    return new Condition(
        type,
        holds ? "True" : "False",
        cause.reason(),
        cause.message(),
        seen.job().getMetadata().getGeneration(),
        since);
  }
}
