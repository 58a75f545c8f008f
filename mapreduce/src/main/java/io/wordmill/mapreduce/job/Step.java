package io.wordmill.mapreduce.job;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * One piece of a job's work. Any JVM that can read the job's directory can run it.
 *
 * @param directory the job's, as a URI
 * @param attempt for a step of the whole job, {@link #attemptOfJob}
 */
public record Step(String directory, Kind kind, TaskAttemptID attempt) {
  public enum Kind {
    SET_UP_JOB,
    /** Runs an attempt of a map or a reduce, up to its commit. */
    RUN_TASK,
    /** Discards what a dead attempt wrote, and releases its claim. */
    ABORT_TASK,
    /** Stands in for a task that has failed for good, in a job that tolerates it. */
    SKIP_TASK,
    COMMIT_JOB,
    ABORT_FAILED_JOB,
    ABORT_KILLED_JOB
  }

  /** The first attempt of a job's first map, which Hadoop uses for the steps of the whole job. */
  public static TaskAttemptID attemptOfJob(JobID job) {
    return new TaskAttemptID(new TaskID(job, TaskType.MAP, 0), 0);
  }

  public static Step read(DataInput in) throws IOException {
    return new Step(in.readUTF(), Kind.valueOf(in.readUTF()), TaskAttemptID.forName(in.readUTF()));
  }

  public void write(DataOutput out) throws IOException {
    out.writeUTF(directory);
    out.writeUTF(kind.name());
    out.writeUTF(attempt.toString());
  }
}
