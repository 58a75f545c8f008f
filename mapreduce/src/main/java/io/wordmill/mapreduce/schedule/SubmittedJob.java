package io.wordmill.mapreduce.schedule;

/** A job that a {@link Scheduler} has taken. */
public interface SubmittedJob {
  JobProgress progress();

  /** Does not wait for the job to end. */
  void kill(String reason);
}
