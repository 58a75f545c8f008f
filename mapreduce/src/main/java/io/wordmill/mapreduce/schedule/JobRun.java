package io.wordmill.mapreduce.schedule;

import static java.util.Objects.requireNonNull;

import io.wordmill.mapreduce.job.JobDirectory;
import io.wordmill.mapreduce.job.Report;
import io.wordmill.mapreduce.job.Report.State;
import io.wordmill.mapreduce.job.Step;
import io.wordmill.mapreduce.job.Step.Kind;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes one job through set-up, maps, reduces and commit.
 *
 * <p>To stop a job is to kill its JVMs. A new one then aborts it, when nothing else can write.
 */
public final class JobRun implements SubmittedJob {
  private static final Logger LOG = LoggerFactory.getLogger(Job.class);

  private record Stop(JobStatus.State state, String reason) {}

  private final LocalCluster cluster;
  private final JobID id;
  private final JobDirectory directory;
  private final TaskSet maps;
  private final TaskSet reduces;
  private final Duration taskTimeout;
  private final boolean keepsFiles;
  private final JobProgress progress;
  private final JobJvms jvms;

  private final AtomicReference<@Nullable Stop> stop = new AtomicReference<>();
  private final CompletableFuture<@Nullable Void> end = new CompletableFuture<>();

  JobRun(LocalCluster cluster, JobID id, JobDirectory directory, JobConf job) {
    this.cluster = cluster;
    this.id = id;
    this.directory = directory;
    maps = TaskSet.maps(job);
    reduces = TaskSet.reduces(job);
    taskTimeout =
        Duration.ofMillis(
            job.getLong(MRJobConfig.TASK_TIMEOUT, MRJobConfig.DEFAULT_TASK_TIMEOUT_MILLIS));
    keepsFiles = job.getKeepTaskFilesPattern() != null || job.getKeepFailedTaskFiles();
    progress = new JobProgress(id, job);
    jvms = new JobJvms(cluster, job);
  }

  @Override
  public JobProgress progress() {
    return progress;
  }

  @Override
  public void kill(String reason) {
    if (!end.isDone()) {
      stop(JobStatus.State.KILLED, reason);
    }
  }

  /** Not a daemon: a driver that submits a job and returns still waits for it. */
  void start() {
    Thread.ofPlatform().daemon(false).name(id.toString()).start(this::run);
  }

  void awaitEnd() {
    end.join();
  }

  private void run() {
    cluster.jobSlots().acquireUninterruptibly();
    Stop outcome = new Stop(JobStatus.State.FAILED, "");
    try {
      progress.start();
      outcome = stop.get() == null ? runSteps() : requireNonNull(stop.get());
    } finally {
      jvms.stop();
      deleteDirectory();
      cluster.jobSlots().release();
      progress.finish(outcome.state(), outcome.reason());
      end.complete(null);
    }
  }

  private Stop runSteps() {
    try {
      runOnce(Kind.SET_UP_JOB, "Job setup failed");
      runStage(maps);
      jvms.endMaps();
      runStage(reduces);

      if (runOnce(Kind.COMMIT_JOB, "Job commit failed")) {
        jvms.releaseShared();
        return new Stop(JobStatus.State.SUCCEEDED, "");
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      stop(JobStatus.State.FAILED, e.toString());
    }
    Stop stopped = requireNonNull(stop.get());
    abort(stopped);
    return stopped;
  }

  /** Returns whether the step ran and succeeded. */
  private boolean runOnce(Kind kind, String failure) throws IOException, InterruptedException {
    if (stop.get() != null) {
      return false;
    }
    Report report = jvms.shared(TaskType.JOB_SETUP).run(jobStep(kind), Duration.ZERO, _ -> {});
    if (report.state() != State.SUCCEEDED && stop.get() == null) {
      LOG.error("{}: {}", failure, report.diagnostics());
      stop(JobStatus.State.FAILED, failure);
    }
    return report.state() == State.SUCCEEDED;
  }

  private void runStage(TaskSet stage) throws InterruptedException {
    AtomicInteger nextTask = new AtomicInteger();
    AtomicInteger failedTasks = new AtomicInteger();
    List<Thread> slots = new ArrayList<>();
    for (int i = 0; i < Math.min(stage.slots(), stage.tasks()); i++) {
      slots.add(Thread.ofPlatform().start(() -> fillSlot(stage, nextTask, failedTasks)));
    }
    for (Thread slot : slots) {
      slot.join();
    }
  }

  private void fillSlot(TaskSet stage, AtomicInteger nextTask, AtomicInteger failedTasks) {
    try {
      for (int number = nextTask.getAndIncrement();
          number < stage.tasks() && stop.get() == null;
          number = nextTask.getAndIncrement()) {
        runTask(stage, new TaskID(id, stage.type(), number), failedTasks);
      }
    } catch (Throwable e) {
      stop(JobStatus.State.FAILED, e.toString());
    }
  }

  private void runTask(TaskSet stage, TaskID task, AtomicInteger failedTasks)
      throws IOException, InterruptedException {
    TaskAttemptID attempt = new TaskAttemptID(task, 0);
    Report report = runAttempt(jvms.shared(stage.type()), attempt, true);
    // A JVM that others shared may have been lost through their fault.
    int failures = report.state() == State.FAILED ? 1 : 0;

    while (report.state() != State.SUCCEEDED && stop.get() == null) {
      boolean isGivenUp = failures >= Math.max(1, stage.maxAttempts());
      if (isGivenUp && failedTasks.incrementAndGet() > stage.toleratedFailures()) {
        stop(JobStatus.State.FAILED, "Task failed " + task);
        return;
      }
      TaskJvm jvm = jvms.start(stage.type());
      try {
        runOrThrow(jvm, Kind.ABORT_TASK, attempt);
        attempt = new TaskAttemptID(task, attempt.getId() + 1);
        if (isGivenUp) {
          runOrThrow(jvm, Kind.SKIP_TASK, attempt);
          return;
        }
        report = runAttempt(jvm, attempt, false);
        failures++;
      } finally {
        jvm.kill();
      }
    }
  }

  private Report runAttempt(TaskJvm jvm, TaskAttemptID attempt, boolean isShared)
      throws InterruptedException {
    progress.startAttempt(attempt);
    Report report =
        jvm.run(
            step(Kind.RUN_TASK, attempt), taskTimeout, latest -> progress.update(attempt, latest));
    boolean isKilled = report.state() == State.LOST && (isShared || stop.get() != null);
    progress.endAttempt(attempt, report, isKilled);
    return report;
  }

  private void runOrThrow(TaskJvm jvm, Kind kind, TaskAttemptID attempt)
      throws IOException, InterruptedException {
    Report report = jvm.run(step(kind, attempt), taskTimeout, _ -> {});
    if (report.state() != State.SUCCEEDED) {
      throw new IOException("cannot clean up after " + attempt + ": " + report.diagnostics());
    }
  }

  private void stop(JobStatus.State state, String reason) {
    if (stop.compareAndSet(null, new Stop(state, reason)) && state == JobStatus.State.KILLED) {
      LOG.info("Killing job {}: {}", id, reason);
    }
    jvms.stop();
  }

  private void abort(Stop stopped) {
    jvms.stop();
    Kind kind =
        stopped.state() == JobStatus.State.KILLED ? Kind.ABORT_KILLED_JOB : Kind.ABORT_FAILED_JOB;
    try {
      TaskJvm jvm = jvms.startEvenIfStopped(TaskType.JOB_SETUP);
      try {
        runOrThrow(jvm, kind, jobStep(kind).attempt());
      } finally {
        jvm.kill();
      }
    } catch (IOException | InterruptedException e) {
      LOG.warn("Job {} may have left temporary output: {}", id, e.getMessage());
    }
  }

  /** Also the staging directory above it, whose owner Hadoop's client would check if it stayed. */
  private void deleteDirectory() {
    if (!keepsFiles) {
      File job = new File(directory.path().toUri().getPath());
      FileUtil.fullyDelete(job);
      var _ = requireNonNull(job.getParentFile()).delete();
    }
  }

  private Step jobStep(Kind kind) {
    return step(kind, Step.attemptOfJob(id));
  }

  private Step step(Kind kind, TaskAttemptID attempt) {
    return new Step(directory.path().toUri().toString(), kind, attempt);
  }
}
