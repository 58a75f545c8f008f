package io.wordmill.mapreduce.submit;

import io.wordmill.mapreduce.job.CounterLimits;
import io.wordmill.mapreduce.job.JobDirectory;
import io.wordmill.mapreduce.schedule.Scheduler;
import io.wordmill.mapreduce.schedule.SubmittedJob;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/** Receives jobs from Hadoop's client, and answers its questions about them. */
final class Client extends SingleMachineProtocol {
  /** The most that a question about a running job's status waits for the job to end. */
  private static final Duration STATUS_WAIT = Duration.ofMillis(100);

  private final Scheduler cluster;
  private final Configuration settings;

  Client(Scheduler cluster, Configuration settings) {
    this.cluster = cluster;
    this.settings = settings;
  }

  @Override
  public JobID getNewJobID() {
    return cluster.newJobId();
  }

  /** Hadoop's client creates it. One that existed would have to belong to HADOOP_USER_NAME. */
  @Override
  public String getStagingAreaDir() throws IOException {
    return cluster.newStagingDirectory(settings).toString();
  }

  /** The client uses it only to choose the file system that it stages jobs on. */
  @Override
  public String getSystemDir() throws IOException {
    return cluster.stagingRoot(settings).toString();
  }

  @Override
  public JobStatus submitJob(JobID id, String path, Credentials credentials) throws IOException {
    JobDirectory directory = JobDirectory.at(new Path(path), settings);
    // The client has just written these very settings there, unless it serves several jobs.
    JobConf job =
        path.equals(settings.get(MRJobConfig.MAPREDUCE_JOB_DIR))
            ? new JobConf(settings)
            : directory.readSettings();
    if (job.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false)) {
      throw new IOException(
          "Wordmill does not encrypt map output: put TMPDIR on an encrypted disk (with --cluster, wordmill.staging.dir in an encryption zone), and set %s=false"
              .formatted(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA));
    }
    CounterLimits.lift();
    // On a cluster, tasks can reach the default file system because the job is staged there.
    TokenCache.obtainTokensForNamenodes(
        credentials, new Path[] {new Path(FileSystem.getDefaultUri(job))}, job);
    directory.writeCredentials(credentials);
    return cluster.submit(id, directory, job).progress().status();
  }

  @Override
  public @Nullable JobStatus getJobStatus(JobID id) throws InterruptedException {
    Optional<SubmittedJob> job = cluster.job(id);
    return job.isEmpty() ? null : job.get().progress().statusAfter(STATUS_WAIT);
  }

  @Override
  public JobStatus[] getAllJobs() {
    return cluster.jobs().stream().map(job -> job.progress().status()).toArray(JobStatus[]::new);
  }

  @Override
  public void killJob(JobID id) throws IOException {
    job(id).kill("its driver asked for that");
  }

  @Override
  public Counters getJobCounters(JobID id) throws IOException {
    return job(id).progress().counters();
  }

  @Override
  public TaskReport[] getTaskReports(JobID id, TaskType type) throws IOException {
    return job(id).progress().taskReports(type).toArray(TaskReport[]::new);
  }

  @Override
  public TaskCompletionEvent[] getTaskCompletionEvents(JobID id, int from, int most)
      throws IOException {
    return job(id).progress().events(from, most).toArray(TaskCompletionEvent[]::new);
  }

  @Override
  public String[] getTaskDiagnostics(TaskAttemptID attempt) throws IOException {
    return job(attempt.getJobID()).progress().diagnostics(attempt).stream().toArray(String[]::new);
  }

  private SubmittedJob job(JobID id) throws IOException {
    return cluster.job(id).orElseThrow(() -> new IOException("this program has no job " + id));
  }
}
