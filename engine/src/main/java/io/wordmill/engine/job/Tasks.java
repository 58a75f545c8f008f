package io.wordmill.engine.job;

import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.commit.WorkDirectory;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.plan.PlanFile;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.section.DamagedFileException;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.TaskReport;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * The tasks of one run on a cluster. Each may die at any point, run beside another attempt of
 * itself, or run long after the commit, and reports what is in storage.
 */
public final class Tasks {
  @FunctionalInterface
  private interface Task {
    TaskReport run() throws IOException;
  }

  private final ClusterRun run;

  public Tasks(Engine engine, String runName) throws IOException {
    this.run = ClusterRun.of(engine, runName);
  }

  public TaskReport plan() throws IOException {
    return unlessCommitted(
        false,
        () -> {
          if (!run.work().has(ClusterRun.PLAN) && committed().isEmpty()) {
            writePlan();
          }
          // A late planner may just have made the directory again.
          Optional<Summary> summary = committed();
          if (summary.isPresent()) {
            return finish(summary.get());
          }
          PlanFile plan = run.readPlan();
          return new TaskReport(plan.splits(), plan.partitions(), Counters.NONE, false, null);
        });
  }

  public TaskReport map(int split) throws IOException {
    return unlessCommitted(
        true,
        () -> {
          MapTask.ensureSpill(run, run.readPlan(), split, ClusterRun.spillName(split));
          try {
            return TaskReport.of(run.readSpill(ClusterRun.spillName(split)).counters());
          } catch (DamagedFileException _) {
            // The reducers will find the same, and mend it.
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
   * Ends a run, and reports whether it had committed after all. This takes no engine, so that it
   * works for a job that failed over its spec.
   */
  public static TaskReport clean(Storage storage, String outputPath, String runName)
      throws IOException {
    String output = storage.qualify(outputPath);
    WorkDirectory.shared(storage, WorkDirectories.of(output, runName)).remove();
    return Summary.readIfOf(runName, storage, output)
        .map(Tasks::reportOf)
        .orElse(TaskReport.of(Counters.NONE));
  }

  private void writePlan() throws IOException {
    boolean exists = run.output().check(run.engine().spec().output().overwrite());
    try (InputFiles input = run.steps().findInput()) {
      String replaced = run.steps().inspect(run.output(), exists, input);
      Planner planner = new Planner(input, run.engine().spec().splitSize());
      run.work().create();
      run.work()
          .publish(
              ClusterRun.PLAN,
              out -> PlanFile.write(out, planner, run.steps().partitions(planner), replaced));
    }
  }

  /** A commit by another attempt takes files away from this one. That failure is a success. */
  private TaskReport unlessCommitted(boolean needsWorkDirectory, Task task) throws IOException {
    try {
      return task.run();
    } catch (IOException | UncheckedIOException | JobException e) {
      // In this order, since a commit publishes first and removes second.
      boolean isLost = needsWorkDirectory && !run.work().exists();
      Optional<Summary> summary = committed();
      if (summary.isPresent()) {
        return finish(summary.get());
      }
      if (isLost) {
        throw new JobException(
            Reason.WorkDirectoryLost,
            run.work().path() + " was removed while the job ran: run it again",
            e);
      }
      throw e;
    }
  }

  private Optional<Summary> committed() throws IOException {
    return Summary.readIfOf(run.name(), run.engine().storage(), run.output().path());
  }

  private TaskReport finish(Summary summary) throws IOException {
    run.work().remove();
    return reportOf(summary);
  }

  private static TaskReport reportOf(Summary summary) {
    return new TaskReport(
        summary.splits(), summary.partitions(), summary.counters().builtIn(), true, null);
  }
}
