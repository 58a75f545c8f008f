package io.wordmill.mapreduce.schedule;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * The JVMs of one job. First attempts share one, and so its compiled code. A retry gets its own, so
 * that it starts clean, and a crash there is surely its own fault.
 */
final class JobJvms {
  private final LocalCluster cluster;
  private final boolean needOwnDirectory;
  private final Set<TaskJvm> started = new HashSet<>();
  private @Nullable TaskJvm shared;
  private boolean isStopped;

  JobJvms(LocalCluster cluster, JobConf job) {
    this.cluster = cluster;
    needOwnDirectory =
        job.get(MRJobConfig.CACHE_FILES) != null || job.get(MRJobConfig.CACHE_ARCHIVES) != null;
  }

  synchronized TaskJvm shared() throws IOException {
    if (shared == null || !shared.isAlive()) {
      TaskJvm idle = needOwnDirectory || isStopped ? null : cluster.takeIdleJvm();
      shared = idle != null ? idle : start();
      started.add(shared);
    }
    return shared;
  }

  synchronized TaskJvm start() throws IOException {
    if (isStopped) {
      throw new InterruptedIOException("the job has been stopped");
    }
    started.removeIf(jvm -> !jvm.isAlive());
    TaskJvm jvm = startEvenIfStopped();
    started.add(jvm);
    return jvm;
  }

  /** The caller kills it. */
  TaskJvm startEvenIfStopped() throws IOException {
    return new TaskJvm(cluster.scratch(), needOwnDirectory);
  }

  /** Leaves the shared JVM to the program's next job. */
  synchronized void releaseShared() {
    if (shared != null && !needOwnDirectory && !isStopped) {
      started.remove(shared);
      cluster.keepIdle(shared);
      shared = null;
    }
  }

  /** Kills them all, and lets no more start. */
  synchronized void stop() {
    isStopped = true;
    started.forEach(TaskJvm::kill);
    started.clear();
  }
}
