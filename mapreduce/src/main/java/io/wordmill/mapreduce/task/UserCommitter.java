package io.wordmill.mapreduce.task;

import io.wordmill.mapreduce.job.Report;
import io.wordmill.mapreduce.job.Report.State;
import io.wordmill.mapreduce.job.Step;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.util.ReflectionUtils;

/** The job's output committer, of either API, for the calls that no task makes. */
public final class UserCommitter {
  private final JobContextImpl job;
  private final TaskAttemptContextImpl attempt;
  private final OutputCommitter committer;

  UserCommitter(JobConf settings, TaskAttemptID attemptId)
      throws IOException, InterruptedException, ClassNotFoundException {
    settings.set(MRJobConfig.ID, attemptId.getJobID().toString());
    job = new JobContextImpl(settings, attemptId.getJobID());
    attempt =
        new TaskAttemptContextImpl(
            settings, org.apache.hadoop.mapred.TaskAttemptID.downgrade(attemptId));
    boolean isNewApi =
        settings.getNumReduceTasks() > 0 ? settings.getUseNewReducer() : settings.getUseNewMapper();
    committer =
        isNewApi
            ? ReflectionUtils.newInstance(job.getOutputFormatClass(), settings)
                .getOutputCommitter(attempt)
            : settings.getOutputCommitter();
  }

  /** The class of the committer that the job's tasks would get. */
  public static Class<?> typeOf(JobConf job, JobID id)
      throws IOException, InterruptedException, ClassNotFoundException {
    return new UserCommitter(job, Step.attemptOfJob(id)).committer.getClass();
  }

  ClassLoader classLoader() {
    return job.getConfiguration().getClassLoader();
  }

  void setUpJob() throws IOException {
    committer.setupJob(job);
  }

  void commitJob() throws IOException {
    committer.commitJob(job);
  }

  void abortJob(JobStatus.State state) throws IOException {
    committer.abortJob(job, state);
  }

  Report abortTask() throws IOException {
    committer.abortTask(attempt);
    return Report.of(State.SUCCEEDED, "");
  }
}
