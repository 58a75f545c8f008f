package io.wordmill.mapreduce.schedule;

import io.wordmill.mapreduce.job.JobDirectory;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;

/** Where a driver's jobs run: on this machine, or on Kubernetes. */
public interface Scheduler {
  /** Fits a job's settings to this scheduler, before the job is staged. */
  void prepare(Configuration job);

  JobID newJobId();

  /** A directory on the file system that the job is staged on. */
  Path stagingRoot(Configuration job) throws IOException;

  /** A directory that does not exist yet, in which Hadoop's client stages one job. */
  Path newStagingDirectory(Configuration job) throws IOException;

  SubmittedJob submit(JobID id, JobDirectory directory, JobConf job) throws IOException;

  Optional<SubmittedJob> job(JobID id);

  List<SubmittedJob> jobs();
}
