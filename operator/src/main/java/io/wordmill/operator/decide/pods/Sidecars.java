package io.wordmill.operator.decide.pods;

import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.WorkerPod;
import java.util.List;

/**
 * An injected container keeps a pod running after its worker has exited, and the Job would neither
 * retry that task nor start the next. The operator ends such a pod. It does not delete it, as the
 * sidecar's exit code would then decide whether the task had failed.
 */
public final class Sidecars {
  private Sidecars() {}

  public static Action action(Observation seen) {
    List<WorkerPod> held =
        seen.podsOfRun()
            .filter(
                it -> it.hasExited() && it.hasSidecar() && !it.settled() && it.deleted() == null)
            .toList();
    return held.isEmpty() ? Action.none() : new Action.Settle(held);
  }
}
