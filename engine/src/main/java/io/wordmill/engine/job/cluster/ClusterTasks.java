package io.wordmill.engine.job.cluster;

import io.wordmill.engine.commit.Committer;
import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.PlanStep;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.spill.DamagedFileException;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one run on a cluster. Each may die at any point, run beside another attempt of
 * itself, or run long after the commit, and reports what is in storage.
 */
public final class ClusterTasks {
  @FunctionalInterface
  private interface Task {
    TaskReport run() throws IOException;
  }

  private final ClusterRun run;

  public ClusterTasks(JobContext context, String runName) throws IOException {
    this(context, runName, 0);
  }

  /** {@code retry} is how often the run has been continued after a failure. */
  public ClusterTasks(JobContext context, String runName, int retry) throws IOException {
    this.run = ClusterRun.of(context, runName, retry);
  }

  /** In a retried run, this checks the input against the stored plan. */
  public TaskReport plan() throws IOException {
    boolean isRetry = run.retry() > 0;
    return unlessCommitted(
        isRetry,
        () -> {
          if (!isRetry && !run.committer().has(ClusterRun.PLAN) && committed().isEmpty()) {
            writePlan();
          }
          // A late planner may just have made the directory again.
          Optional<Summary> summary = committed();
          if (summary.isPresent()) {
            return finish(summary.get());
          }
          PlanFile plan = run.readPlan();
          if (isRetry) {
            new InputCheck(run.context(), plan).run();
          }
          return new TaskReport(
              plan.splits(),
              plan.partitions(),
              plan.skipped().counters().plusIfAny(Counter.INPUT_BYTES, plan.inputBytes()),
              false,
              null,
              null,
              plan.skipped().first());
        });
  }

  public TaskReport map(int split) throws IOException {
    return unlessCommitted(
        true,
        () -> {
          PlanFile plan = run.readPlan();
          MapTask.ensureSpill(run.following(plan), plan, split, ClusterRun.spillName(split));
          try {
            return TaskReport.of(run.readSpill(ClusterRun.spillName(split)).counters());
          } catch (DamagedFileException _) {
            // The reducers will find the same, and run this task again.
            return TaskReport.of(Counters.NONE);
          }
        });
  }

  public TaskReport reduce(int partition) throws IOException {
    return unlessCommitted(
        true,
        () -> {
          ReduceTask task = new ReduceTask(run);
          task.ensureReport(partition);
          Optional<Summary> summary = task.commitIfLast();
          return summary.isPresent()
              ? finish(summary.get())
              : TaskReport.of(run.readSpill(ClusterRun.reportName(partition)).counters());
        });
  }

  /**
   * Ends a run, and reports whether it had committed after all. This takes no context, so that it
   * works for a job that failed over its spec.
   */
  public static TaskReport clean(
      Storage storage, String outputPath, String runName, Progress progress) throws IOException {
    OutputDirectory output = new OutputDirectory(storage, outputPath);
    Committer committer = Committer.forTasks(storage, output, runName);
    try {
      committer.cleanUp(() -> progress.advance(0));
    } catch (IOException | JobException e) {
      Optional<Summary> summary = committer.committed();
      if (summary.isEmpty()) {
        throw e;
      }
      return reportOf(summary.get(), e);
    }
    return committer
        .committed()
        .map(summary -> reportOf(summary, null))
        .orElse(TaskReport.of(Counters.NONE));
  }

  /**
   * Forbids the commit of a failed run, and keeps its work for a retry. Fails with {@link
   * Reason#WorkDirectoryLost} if it is too late for that, and the run has to be cleaned up.
   */
  public static TaskReport fence(Storage storage, String outputPath, String runName, int retry)
      throws IOException {
    Committer committer =
        Committer.forTasks(storage, new OutputDirectory(storage, outputPath), runName);
    boolean isFenced = true;
    try {
      // The fence task of an earlier failure may not have reached storage.
      for (int each = 0; each <= retry; each++) {
        isFenced &= new CommitGate(storage, committer, each).close();
      }
    } catch (IOException | JobException e) {
      if (committer.hasBegun()) {
        throw e;
      }
      isFenced = false;
    }
    if (!isFenced) {
      throw new JobException(
          Reason.WorkDirectoryLost,
          "the commit has begun, or the work directory is gone, so nothing is kept for a retry");
    }
    return TaskReport.of(Counters.NONE);
  }

  private void writePlan() throws IOException {
    PlanStep planStep = new PlanStep(run.context());
    // What other runs have left is theirs to report.
    boolean exists =
        run.committer().checkOutput(run.context().spec().get(Output.OVERWRITE), _ -> {});
    try (InputFiles input = planStep.findInput()) {
      String replaced = planStep.inspect(run.output(), exists, input);
      Planner planner = planStep.planner(input);
      Provenance provenance = run.context().provenanceOf(input);
      String mapperJar = InputCheck.mapperJarVersion(run.context());
      run.committer().begin(replaced);
      run.committer()
          .write(
              ClusterRun.PLAN,
              out ->
                  PlanFile.write(
                      out,
                      planner,
                      planStep.partitions(planner),
                      replaced,
                      input.skipped(),
                      provenance,
                      mapperJar));
    }
  }

  /** If another attempt has committed this run, ignores the error and reports success. */
  private TaskReport unlessCommitted(boolean needsWorkDirectory, Task task) throws IOException {
    try {
      return task.run();
    } catch (IOException | UncheckedIOException | JobException e) {
      // In this order, since a commit publishes first and removes second.
      boolean isLost = needsWorkDirectory && !run.committer().hasBegun();
      Optional<Summary> summary = committed();
      if (summary.isPresent()) {
        return finish(summary.get());
      }
      if (isLost) {
        throw new JobException(
            Reason.WorkDirectoryLost,
            run.committer().workPath() + " was removed while the job ran: run it again",
            e);
      }
      throw e;
    }
  }

  private Optional<Summary> committed() throws IOException {
    return run.committer().committed();
  }

  /** The output is live, so a clean-up that fails is reported but does not fail the task. */
  private TaskReport finish(Summary summary) {
    try {
      run.committer().cleanUp(() -> run.context().progress().advance(0));
      return reportOf(summary, null);
    } catch (IOException | JobException e) {
      return reportOf(summary, e);
    }
  }

  private static TaskReport reportOf(Summary summary, @Nullable Exception cleanUpFailure) {
    String cause = cleanUpFailure == null ? null : Failure.of(cleanUpFailure).message();
    return new TaskReport(
        summary.splits(),
        summary.partitions(),
        summary.counters().builtIn(),
        true,
        null,
        cause,
        summary.firstSkippedFile());
  }
}
