package io.wordmill.operator.decide;

import io.wordmill.crds.FailedAttempt;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Pods;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Why an attempt failed, and when that ends the run. */
final class Failures {
  static final String WORKER_DIED = "WorkerDied";
  private static final int KEPT = 5;

  private Failures() {}

  /** The cause that ends the run in this stage, if there is one. */
  static Optional<Cause> fatal(Stage stage, StageJob job, Progress progress) {
    Optional<Cause> permanent =
        job.permanentFailure().flatMap(Attempt::failure).map(exit -> causeOf(stage, exit));
    if (permanent.isPresent()) {
      return permanent;
    }
    if (job.state() == StageJob.State.FAILED) {
      return Optional.of(
          progress.failures().reversed().stream()
              .filter(it -> it.stage().equals(stage.label()))
              .findFirst()
              .map(
                  last ->
                      new Cause(
                          last.reason(),
                          "%s task %d has no retries left: %s"
                              .formatted(last.stage(), last.index(), last.message())))
              .orElseGet(
                  () ->
                      new Cause(
                          WORKER_DIED,
                          "a "
                              + stage.label()
                              + " task has no retries left, and its pods are gone")));
    }
    // The stage is not over although its one task has succeeded: asking again would never end.
    if (job.completions() == 1 && job.attempts().stream().anyMatch(Attempt::hasSucceeded)) {
      return Optional.of(
          new Cause(
              Reason.InternalError.name(),
              "the "
                  + stage.label()
                  + " task ended without its report: check that the worker image is of the operator's release"));
    }
    return Optional.empty();
  }

  /** The last few failures, out of those recorded and those in this Job. */
  static List<FailedAttempt> recent(List<FailedAttempt> recorded, Stage stage, StageJob job) {
    Map<String, FailedAttempt> byPod = new HashMap<>();
    recorded.forEach(failure -> byPod.put(failure.pod(), failure));
    for (Attempt attempt : job.attempts()) {
      attempt
          .failure()
          .ifPresent(
              exit -> {
                Cause cause = causeOf(stage, exit);
                byPod.putIfAbsent(
                    attempt.name(),
                    new FailedAttempt(
                        stage.label(),
                        attempt.index(),
                        attempt.name(),
                        cause.reason(),
                        cause.message(),
                        exit.time()));
              });
    }
    return byPod.values().stream()
        .sorted(Comparator.comparing(FailedAttempt::time).thenComparing(FailedAttempt::pod))
        .skip(Math.max(0, byPod.size() - KEPT))
        .toList();
  }

  static Cause causeOf(Stage stage, Attempt.Exited exit) {
    if (exit.report() != null
        && exit.report().failure() instanceof Failure(Reason reason, String message)
        && reason != null
        && message != null) {
      return new Cause(reason.name(), message);
    }
    if (exit.reason().equals("OOMKilled")) {
      String field = stage == Stage.REDUCE ? "reduce" : "map";
      return new Cause(
          Reason.OutOfMemory.name(),
          "the pod was killed at its memory limit (OOMKilled): raise "
              + field
              + ".resources.limits.memory");
    }
    String how =
        exit.code() == Pods.NEVER_RAN ? "before the worker ran" : "with exit code " + exit.code();
    return new Cause(
        WORKER_DIED, "the pod ended %s (%s), and left no report".formatted(how, exit.reason()));
  }
}
