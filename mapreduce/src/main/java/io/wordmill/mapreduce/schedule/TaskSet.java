package io.wordmill.mapreduce.schedule;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * A job's maps or its reduces, with the settings that govern them.
 *
 * @param slots how many run at once
 * @param toleratedFailures how many may fail for good in a job that still succeeds
 */
public record TaskSet(TaskType type, int tasks, int slots, int maxAttempts, int toleratedFailures) {
  public static TaskSet maps(JobConf job) {
    return of(
        TaskType.MAP,
        job.getNumMapTasks(),
        slots(job, LocalJobRunner.LOCAL_MAX_MAPS),
        job.getMaxMapAttempts(),
        job.getMaxMapTaskFailuresPercent());
  }

  public static TaskSet reduces(JobConf job) {
    return of(
        TaskType.REDUCE,
        job.getNumReduceTasks(),
        slots(job, LocalJobRunner.LOCAL_MAX_REDUCES),
        job.getMaxReduceAttempts(),
        job.getMaxReduceTaskFailuresPercent());
  }

  private static TaskSet of(TaskType type, int tasks, int slots, int maxAttempts, int percent) {
    return new TaskSet(type, tasks, slots, maxAttempts, (int) ((long) tasks * percent / 100));
  }

  private static int slots(JobConf job, String setting) {
    return Math.max(1, job.getInt(setting, Runtime.getRuntime().availableProcessors()));
  }
}
