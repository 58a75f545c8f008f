package io.wordmill.operator.decide.pods;

import io.wordmill.crds.FailedAttempt;
import io.wordmill.operator.decide.outcome.Cause;
import io.wordmill.operator.observe.Pods;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.WorkerPod;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Why an attempt failed, and when that ends the run. */
public final class Failures {
  static final String WORKER_DIED = "WorkerDied";
  private static final int KEPT = 5;

  private Failures() {}

  /** The cause that ends the run in this stage, if there is one. */
  public static Optional<Cause> fatal(Stage stage, StageJob job, List<FailedAttempt> recent) {
    Optional<Cause> permanent =
        job.permanentFailure().flatMap(WorkerPod::failure).map(exit -> causeOf(stage, exit));
    if (permanent.isPresent()) {
      return permanent;
    }
    String label = stage.label();
    if (job.state() == StageJob.State.FAILED) {
      for (FailedAttempt last : recent.reversed()) {
        if (last.stage().equals(label)) {
          String message =
              "%s task %d has no retries left: %s".formatted(label, last.index(), last.message());
          return Optional.of(new Cause(last.reason(), message));
        }
      }
      return Optional.of(
          new Cause(
              WORKER_DIED, "a " + label + " task has no retries left, and its pods are gone"));
    }
    // The only task has succeeded without ending the stage. Running it again would loop for ever.
    if (job.completions() == 1 && job.pods().stream().anyMatch(WorkerPod::hasSucceeded)) {
      return Optional.of(
          new Cause(
              Reason.InternalError.name(),
              "the %s task ended without its report: check that the worker image is of the operator's release"
                  .formatted(label)));
    }
    return Optional.empty();
  }

  /** The last few failures, out of those recorded and those in this Job. */
  public static List<FailedAttempt> recent(
      List<FailedAttempt> recorded, Stage stage, StageJob job) {
    Map<String, FailedAttempt> byPod = new HashMap<>();
    recorded.forEach(failure -> byPod.put(failure.pod(), failure));
    for (WorkerPod pod : job.pods()) {
      WorkerPod.Exited exit = pod.failure().orElse(null);
      if (exit != null) {
        Cause cause = causeOf(stage, exit);
        byPod.putIfAbsent(
            pod.name(),
            new FailedAttempt(
                stage.label(),
                pod.index(),
                pod.name(),
                cause.reason(),
                cause.message(),
                exit.time()));
      }
    }
    return byPod.values().stream()
        .sorted(Comparator.comparing(FailedAttempt::time).thenComparing(FailedAttempt::pod))
        .skip(Math.max(0, byPod.size() - KEPT))
        .toList();
  }

  public static Cause causeOf(Stage stage, WorkerPod.Exited exit) {
    if (exit.report() != null
        && exit.report().failure() instanceof Failure(Reason reason, String message)
        && reason != null
        && message != null) {
      return new Cause(reason.name(), message);
    }
    if (exit.reason().equals("OOMKilled")) {
      String field = (stage == Stage.REDUCE ? "reduce" : "map") + ".resources.limits.memory";
      String message = "the pod was killed at its memory limit (OOMKilled): raise " + field;
      return new Cause(Reason.OutOfMemory.name(), message);
    }
    String how =
        exit.code() == Pods.NEVER_RAN ? "before the worker ran" : "with exit code " + exit.code();
    return new Cause(
        WORKER_DIED, "the pod ended %s (%s), and left no report".formatted(how, exit.reason()));
  }
}
