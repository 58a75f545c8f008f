package io.wordmill.operator.decide.stages;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Phase;
import io.wordmill.crds.RunStatus;
import io.wordmill.operator.decide.outcome.Cause;
import io.wordmill.operator.decide.outcome.Standing;
import io.wordmill.operator.observe.Observation;
import java.time.Instant;
import java.util.Optional;

/** {@code activeDeadlineSeconds}, on a clock that stops while a run is queued or suspended. */
public final class Deadlines {
  private Deadlines() {}

  /** When the run would be out of time, if it stays in this phase. */
  public static Optional<Instant> of(Observation seen, Phase phase) {
    Integer allowed = seen.spec().activeDeadlineSeconds();
    if (allowed == null || !phase.isActive()) {
      return Optional.empty();
    }
    RunStatus status = seen.status();
    return Optional.of(
        requireNonNullElse(status.activeSince(), seen.now())
            .plusSeconds(allowed - status.activeSeconds()));
  }

  public static Optional<Cause> exceeded(Observation seen, Standing standing) {
    String blocked =
        standing.blocker().map(cause -> ", while blocked: " + cause.message()).orElse("");
    return of(seen, standing.phase())
        .filter(seen::hasReached)
        .map(
            _ ->
                new Cause(
                    "DeadlineExceeded",
                    "the run was active for longer than activeDeadlineSeconds ("
                        + seen.spec().activeDeadlineSeconds()
                        + ")"
                        + blocked));
  }
}
