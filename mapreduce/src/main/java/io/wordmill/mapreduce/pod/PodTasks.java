package io.wordmill.mapreduce.pod;

import io.wordmill.mapreduce.job.Report;
import io.wordmill.mapreduce.job.Report.State;
import io.wordmill.mapreduce.job.Step.Kind;
import io.wordmill.mapreduce.pod.AttemptLog.Entry;
import io.wordmill.mapreduce.pod.Steps.Outcome;
import io.wordmill.mapreduce.schedule.TaskSet;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.jspecify.annotations.Nullable;

/** The maps or reduces of one pod. Each has its own attempts, as if it had a pod to itself. */
record PodTasks(AttemptLog log, Steps steps, JobID job, TaskSet stage) {
  static PodTasks maps(AttemptLog log, Steps steps, JobID job) {
    return new PodTasks(log, steps, job, TaskSet.maps(steps.settings()));
  }

  static PodTasks reduces(AttemptLog log, Steps steps, JobID job) {
    return new PodTasks(log, steps, job, TaskSet.reduces(steps.settings()));
  }

  /** Makes one attempt at each task that has not ended. Returns the last failure. */
  Optional<Failure> run(int pod, int pods) throws IOException, InterruptedException {
    Failure failure = null;
    // Splits are sorted by size, so dealing them out in turn balances the pods.
    for (int number = pod; number < stage.tasks(); number += pods) {
      TaskID task = new TaskID(job, stage.type(), number);
      if (log.hasEnded(task)) {
        continue;
      }
      TaskAttemptID attempt = log.begin(task);
      Outcome failed = attempt(attempt);
      log.end(attempt);
      if (failed != null) {
        boolean isLast =
            stage.toleratedFailures() == 0 && hasNoAttemptsLeft(task, attempt.getId() + 1);
        failure =
            new Failure(
                isLast ? Reason.ProgramFailed : Reason.TaskFailed,
                "%s %s: its driver and the pod's log have the details"
                    .formatted(attempt, failed.cause()));
        if (isLast || failed.endsJvm()) {
          break;
        }
      }
    }
    return Optional.ofNullable(failure);
  }

  /** Returns null if the task has ended, and otherwise how the attempt failed. */
  private @Nullable Outcome attempt(TaskAttemptID attempt)
      throws IOException, InterruptedException {
    TaskID task = attempt.getTaskID();
    Fence fence = steps.fenceOf(attempt);
    // An earlier attempt may have finished just before it was fenced.
    if (log.hasEnded(task)) {
      return null;
    }
    for (int earlier = 0; earlier < attempt.getId(); earlier++) {
      Outcome abort = steps.runForTask(Kind.ABORT_TASK, new TaskAttemptID(task, earlier), fence);
      if (!abort.hasSucceeded()) {
        return failed(attempt, abort);
      }
    }
    // The commit checks that no more tasks were given up than the job tolerates.
    boolean isGivenUp = hasNoAttemptsLeft(task, attempt.getId());
    System.out.println((isGivenUp ? "giving up at " : "running ") + attempt);
    Outcome outcome = steps.runForTask(isGivenUp ? Kind.SKIP_TASK : Kind.RUN_TASK, attempt, fence);
    if (!outcome.hasSucceeded()) {
      return failed(attempt, outcome);
    }
    log.publish(
        new Entry(attempt, isGivenUp ? Report.of(State.FAILED, "") : outcome.report(), true));
    return null;
  }

  private Outcome failed(TaskAttemptID attempt, Outcome outcome) throws IOException {
    log.publish(new Entry(attempt, outcome.report(), false));
    return outcome;
  }

  /** An attempt whose pod was evicted or killed has left no report, and does not count here. */
  private boolean hasNoAttemptsLeft(TaskID task, int attempts) throws IOException {
    int failures = 0;
    for (int number = 0; number < attempts; number++) {
      failures += log.hasFailed(new TaskAttemptID(task, number)) ? 1 : 0;
    }
    return failures >= Math.max(1, stage.maxAttempts());
  }
}
