package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Phase;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.observe.Observation;
import java.time.Instant;
import java.util.Optional;

/** {@code activeDeadlineSeconds}, on a clock that stops while a run is queued or suspended. */
final class Deadlines {
  private Deadlines() {}

  static boolean counts(Phase phase) {
    return phase == Phase.Planning || phase == Phase.Mapping || phase == Phase.Reducing;
  }

  /** When the run would be out of time, if it stays in this phase. */
  static Optional<Instant> of(Observation seen, Phase phase) {
    Integer allowed = seen.spec().activeDeadlineSeconds();
    if (allowed == null || !counts(phase)) {
      return Optional.empty();
    }
    WordCountJobStatus status = seen.status();
    return Optional.of(
        requireNonNullElse(status.activeSince(), seen.now())
            .plusSeconds(allowed - status.activeSeconds()));
  }

  static Optional<Cause> exceeded(Observation seen, Standing standing) {
    String blocked =
        standing.blocker().map(cause -> ", while blocked: " + cause.message()).orElse("");
    return of(seen, standing.phase())
        .filter(deadline -> !seen.now().isBefore(deadline))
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
