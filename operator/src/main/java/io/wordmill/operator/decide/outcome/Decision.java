package io.wordmill.operator.decide.outcome;

import io.wordmill.crds.RunStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The status to record, and then the action to take.
 *
 * @param holdsDeletion the run may have pods or a work directory, so it needs the finalizer
 * @param recheckAt when to look again even if nothing changes. Progress never waits for this.
 */
public record Decision(
    RunStatus status, Action action, boolean holdsDeletion, Optional<Instant> recheckAt) {
  public static Optional<Instant> earliest(List<Optional<Instant>> times) {
    return times.stream().flatMap(Optional::stream).min(Comparator.naturalOrder());
  }
}
