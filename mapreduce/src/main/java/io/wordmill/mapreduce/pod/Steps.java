package io.wordmill.mapreduce.pod;

import static java.util.Objects.requireNonNull;

import io.wordmill.mapreduce.job.JobDirectory;
import io.wordmill.mapreduce.job.Report;
import io.wordmill.mapreduce.job.Report.State;
import io.wordmill.mapreduce.job.Step;
import io.wordmill.mapreduce.job.Step.Kind;
import io.wordmill.mapreduce.task.Exits;
import io.wordmill.mapreduce.task.LoadedJob;
import io.wordmill.spec.Heartbeat;
import io.wordmill.spec.StackFrames;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job's steps in this JVM, one at a time, each in a thread of its own and behind a fence.
 */
final class Steps {
  /**
   * How a step ended.
   *
   * @param cause of a failure, fit for a status: it quotes no message, which may hold input
   * @param endsJvm the step may still be running, or the JVM is shutting down
   */
  record Outcome(Report report, String cause, boolean endsJvm) {
    boolean hasSucceeded() {
      return report.state() == State.SUCCEEDED;
    }
  }

  private record Running(ThreadGroup group, BlockingQueue<Outcome> outcomes) {}

  private final JobDirectory directory;
  private final LoadedJob job;
  private final JobID id;
  private final PodWatch watch;
  private volatile @Nullable Running running;

  Steps(JobDirectory directory, JobID id, JobConf settings) throws IOException {
    this.directory = directory;
    this.id = id;
    watch = new PodWatch(settings);
    // Before the job's files are fetched, which may take long.
    Heartbeat.start(watch);
    job =
        new LoadedJob(
            jobStep(Kind.SET_UP_JOB),
            java.nio.file.Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath(),
            settings);
  }

  PodWatch watch() {
    return watch;
  }

  JobConf settings() {
    return job.settings();
  }

  /** The job's output directory, if it has one on the HDFS of its work directory. */
  Optional<Path> output() throws IOException {
    String name = settings().get(FileOutputFormat.OUTDIR);
    if (name == null) {
      return Optional.empty();
    }
    Path output = new Path(name);
    boolean isNear =
        "hdfs".equals(output.toUri().getScheme())
            && output
                .getFileSystem(settings())
                .getCanonicalServiceName()
                .equals(directory.fileSystem().getCanonicalServiceName());
    return isNear ? Optional.of(new Path(output.toUri().getPath())) : Optional.empty();
  }

  /** Must be made before it is known that the task has not ended, as a commit removes a root. */
  Fence fenceOf(TaskAttemptID attempt) throws IOException {
    Path work = directory.path().getParent();
    List<Path> guarded = new ArrayList<>(List.of(work));
    List<Path> roots =
        new ArrayList<>(
            List.of(work, directory.path(), directory.attempts(), directory.attempt(attempt)));
    Path output = output().orElse(null);
    if (output != null) {
      guarded.add(output);
      Path pending = new Path(output, FileOutputCommitter.PENDING_DIR_NAME);
      if (directory.fileSystem().exists(pending)) {
        roots.add(pending);
      }
    }
    return new Fence(
        directory.fileSystem().getCanonicalServiceName(),
        directory.attempt(attempt),
        guarded,
        roots);
  }

  Outcome runForTask(Kind kind, TaskAttemptID attempt, Fence fence, Consumer<Report> onProgress)
      throws InterruptedException {
    long timeout =
        settings().getLong(MRJobConfig.TASK_TIMEOUT, MRJobConfig.DEFAULT_TASK_TIMEOUT_MILLIS);
    return run(
        new Step(directory.path().toUri().toString(), kind, attempt),
        fence,
        Duration.ofMillis(timeout),
        onProgress);
  }

  /** A committer reports no progress, so it has no timeout. */
  Outcome runForJob(Kind kind, @Nullable Fence fence) throws InterruptedException {
    return run(jobStep(kind), fence, Duration.ZERO, _ -> {});
  }

  /** For a shutdown hook. Returns whether the running step had called System.exit. */
  boolean failOnExit() {
    Running step = running;
    Report exit = step == null ? null : Exits.calledIn(step.group()).orElse(null);
    return exit != null
        && requireNonNull(step).outcomes().add(new Outcome(exit, "called System.exit", true));
  }

  private Step jobStep(Kind kind) {
    return new Step(directory.path().toUri().toString(), kind, Step.attemptOfJob(id));
  }

  private Outcome run(
      Step step, @Nullable Fence fence, Duration timeout, Consumer<Report> onProgress)
      throws InterruptedException {
    Running own =
        new Running(new ThreadGroup(step.attempt().toString()), new LinkedBlockingQueue<>());
    running = own;
    new Thread(own.group(), () -> work(step, fence, own.outcomes()), own.group().getName()).start();
    while (true) {
      Outcome outcome =
          timeout.isPositive()
              ? own.outcomes().poll(timeout.toMillis(), TimeUnit.MILLISECONDS)
              : own.outcomes().take();
      if (outcome == null) {
        outcome = new Outcome(Report.timedOut(timeout), "timed out", true);
      }
      if (outcome.report().state() != State.RUNNING) {
        if (!outcome.hasSucceeded()) {
          System.out.println(step.attempt() + " " + outcome.cause());
        }
        return outcome;
      }
      watch.advance(outcome.report().progress());
      onProgress.accept(outcome.report());
    }
  }

  private void work(Step step, @Nullable Fence fence, BlockingQueue<Outcome> outcomes) {
    Fence.CURRENT.set(fence);
    try {
      outcomes.add(
          new Outcome(
              job.run(
                  step, progress -> outcomes.add(new Outcome(progress, "met a fatal error", true))),
              "",
              false));
    } catch (Throwable e) {
      StackFrames.logUnlessExplained(e);
      outcomes.add(new Outcome(Report.failed(e), "threw " + e.getClass().getName(), false));
    }
  }
}
