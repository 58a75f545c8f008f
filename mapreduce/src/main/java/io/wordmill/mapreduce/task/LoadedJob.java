package io.wordmill.mapreduce.task;

import io.wordmill.mapreduce.files.S3aLoader;
import io.wordmill.mapreduce.job.CounterLimits;
import io.wordmill.mapreduce.job.JobDirectory;
import io.wordmill.mapreduce.job.Report;
import io.wordmill.mapreduce.job.Report.State;
import io.wordmill.mapreduce.job.Step;
import io.wordmill.mapreduce.job.TaskFiles;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitMetaInfo;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * A job as a task JVM holds it: read from its directory once, and ready to run any of its steps.
 */
public final class LoadedJob implements Closeable {
  private final String uri;
  private final Path scratch;
  private final JobDirectory directory;
  private final JobConf settings;
  private final List<TaskSplitMetaInfo> splits;
  private final TaskClasses classes;
  private final UserGroupInformation loginUser;

  /** In one JVM, one committer sets up and commits the job, as it may keep state in between. */
  private @Nullable UserCommitter jobCommitter;

  /** Loads the job that a step belongs to, from a directory on this machine. */
  public static LoadedJob of(Step step, Path scratchRoot) throws IOException {
    URI directory = URI.create(step.directory());
    try (FileSystem files = FileSystem.newInstance(directory, new Configuration())) {
      return new LoadedJob(
          step,
          scratchRoot,
          JobDirectory.on(files, new org.apache.hadoop.fs.Path(directory))
              .readSettingsAndCredentials());
    }
  }

  public LoadedJob(Step step, Path scratchRoot, JobConf settings) throws IOException {
    this.settings = settings;
    uri = step.directory();
    scratch = Files.createTempDirectory(scratchRoot, "job");
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(URI.create(uri));
    // Cached files and the default file system may be in a bucket.
    Thread.currentThread().setContextClassLoader(S3aLoader.INSTANCE);
    settings.setClassLoader(S3aLoader.INSTANCE);
    TaskSettings.apply(settings, scratch);
    CounterLimits.lift();

    String kerberosFile = settings.get(JobDirectory.KERBEROS_FILE);
    if (kerberosFile != null) {
      System.setProperty(JobDirectory.KERBEROS_FILE, kerberosFile);
    }
    SecurityUtil.setConfiguration(settings);
    UserGroupInformation.setConfiguration(settings);
    loginUser = UserGroupInformation.createRemoteUser(settings.getUser());
    UserGroupInformation.setLoginUser(loginUser);
    loginUser.addCredentials(settings.getCredentials());
    directory = JobDirectory.at(path, settings);

    splits = directory.readSplits(step.attempt().getJobID(), settings);
    classes = new TaskClasses(new Localizer(settings, scratch).localize());
  }

  public JobConf settings() {
    return settings;
  }

  boolean isIn(String directory) {
    return uri.equals(directory);
  }

  /** Runs a step in this thread, which must be a new one, as its statistics become the task's. */
  public Report run(Step step, Consumer<Report> onProgress) throws Exception {
    TaskAttemptID attempt = step.attempt();
    TaskFiles files = new TaskFiles(directory, attempt);
    switch (step.kind()) {
      case RUN_TASK -> {
        return isolated(
            attempt, job -> new HadoopTask(job, attempt, files, splits).run(onProgress));
      }
      case ABORT_TASK -> {
        try {
          return isolated(attempt, job -> new UserCommitter(job, attempt).abortTask());
        } finally {
          files.release();
        }
      }
      case SKIP_TASK -> HadoopTask.skip(settings, attempt, files);
      case SET_UP_JOB -> jobCommitter(attempt).setUpJob();
      case COMMIT_JOB -> jobCommitter(attempt).commitJob();
      case ABORT_FAILED_JOB -> jobCommitter(attempt).abortJob(JobStatus.State.FAILED);
      case ABORT_KILLED_JOB -> jobCommitter(attempt).abortJob(JobStatus.State.KILLED);
    }
    return Report.of(State.SUCCEEDED, "");
  }

  @Override
  public void close() throws IOException {
    FileSystem.closeAllForUGI(loginUser);
    classes.close();
    FileUtil.fullyDelete(scratch.toFile());
  }

  private interface Work {
    Report run(JobConf job) throws Exception;
  }

  /**
   * Gives a task fresh static fields, and a user of its own. File systems are cached by user, so a
   * task that closes one does no harm to the others.
   */
  private Report isolated(TaskAttemptID attempt, Work work) throws Exception {
    UserGroupInformation user = UserGroupInformation.createRemoteUser(settings.getUser());
    user.addCredentials(settings.getCredentials());
    try (TaskClasses.Lease lease = classes.lease()) {
      Report report =
          user.doAs(
              (PrivilegedExceptionAction<Report>)
                  () -> {
                    JobConf job = enter(lease.loader());
                    if (attempt.getTaskType() == TaskType.MAP) {
                      lease.watchMapperOf(job);
                    }
                    return work.run(job);
                  });
      lease.allowReuse();
      return report;
    } finally {
      FileSystem.closeAllForUGI(user);
    }
  }

  private UserCommitter jobCommitter(TaskAttemptID attempt) throws Exception {
    if (jobCommitter == null) {
      jobCommitter = new UserCommitter(enter(classes.leaseUntilClosed()), attempt);
    }
    Thread.currentThread().setContextClassLoader(jobCommitter.classLoader());
    return jobCommitter;
  }

  /** Readies this thread for the user's code, and returns a copy of the settings for it. */
  private JobConf enter(ClassLoader loader) throws IOException {
    Thread.currentThread().setContextClassLoader(loader);
    JobConf job = new JobConf(settings);
    job.setClassLoader(loader);
    job.setCredentials(new Credentials(settings.getCredentials()));
    FileSystem.get(job).setWorkingDirectory(job.getWorkingDirectory());
    return job;
  }
}
