package io.wordmill.operator.decide;

import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Observation;
import java.util.List;

/**
 * An injected container keeps a pod running after its worker has exited, and the Job would neither
 * retry that task nor start the next. The operator ends such a pod. It does not delete it, as the
 * sidecar's exit code would then decide whether the task had failed.
 */
final class Sidecars {
  private Sidecars() {}

  static Action action(Observation seen) {
    List<Attempt> held =
        seen.attemptsOfRun()
            .filter(
                it -> it.hasExited() && it.hasSidecar() && !it.settled() && it.deleted() == null)
            .toList();
    return held.isEmpty() ? Action.none() : new Action.Settle(held);
  }
}
