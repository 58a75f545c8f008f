package io.wordmill.mapreduce;

import static io.wordmill.mapreduce.TestJobs.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.wordmill.mapreduce.programs.Faults;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tasks that throw, exit, crash and hang. Each retry starts a JVM, so the rarer cases are tagged.
 */
@Timeout(120)
final class FailuresTest {
  @TempDir Path scratch;

  @Test
  void aTaskThatThrowsIsRetriedAndCountedOnce() throws Exception {
    Job job = job("a\nthrow1\n", "a\nreduce throw1\n");

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(output())
        .isEqualTo(Map.of("_SUCCESS", "", "part-r-00000", "a\t2\nreduce throw1\t1\nthrow1\t1\n"));
    assertThat(count(job, TaskCounter.MAP_INPUT_RECORDS)).isEqualTo(4);
    assertThat(count(job, JobCounter.NUM_FAILED_MAPS)).isEqualTo(1);
    assertThat(count(job, JobCounter.NUM_FAILED_REDUCES)).isEqualTo(1);
    assertThat(failures(job))
        .hasSize(2)
        .allMatch(trace -> trace.contains("Faults.obey(Faults.java"));
  }

  @Test
  void systemExitFailsItsTaskAndInTheEndTheJob() throws Exception {
    Job job = job("exit9");
    job.setMaxMapAttempts(2);

    assertThat(job.waitForCompletion(false)).isFalse();
    assertThat(job.getStatus().getFailureInfo()).startsWith("Task failed task_");
    assertThat(failures(job))
        .hasSize(2)
        .allSatisfy(trace -> assertThat(trace).contains("called System.exit", "Faults.obey"));
    assertThat(scratch.resolve("out")).isEmptyDirectory();
  }

  @Test
  @Tag("programs")
  void aTaskThatHangsTimesOut() throws Exception {
    Job job = job("hang1");
    job.getConfiguration().setInt(MRJobConfig.TASK_TIMEOUT, 1500);
    job.setMaxMapAttempts(1);

    assertThat(job.waitForCompletion(false)).isFalse();
    assertThat(failures(job)).singleElement().asString().contains("timed out");
  }

  @Test
  @Tag("programs")
  void aJvmThatOthersSharedCostsNoTaskAnAttempt() throws Exception {
    Job job = job("hang1", "halt1");
    job.getConfiguration().setInt("mapreduce.local.map.tasks.maximum", 2);
    job.setMaxMapAttempts(1);

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(output()).containsEntry("part-r-00000", "halt1\t1\nhang1\t1\n");
    assertThat(count(job, JobCounter.NUM_KILLED_MAPS)).isEqualTo(2);
  }

  @Test
  void aRetryTakesOverFromAnAttemptThatDiedAsItCommitted() throws Exception {
    Job job = job("a\n");
    job.getConfiguration().set(Faults.HALT_IN_COMMIT, "task");

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(output()).isEqualTo(Map.of("_SUCCESS", "", "part-r-00000", "a\t1\n"));
  }

  @Test
  @Tag("programs")
  void aJobWhoseCommitDiesHasFailed() throws Exception {
    Job job = job("a\n");
    job.getConfiguration().set(Faults.HALT_IN_COMMIT, "job");

    assertThat(job.waitForCompletion(false)).isFalse();
    assertThat(job.getStatus().getFailureInfo()).isEqualTo("Job commit failed");
    assertThat(scratch.resolve("out")).isEmptyDirectory();
  }

  @Test
  @Tag("programs")
  void aJobMayTolerateFailedMapsAndThenHasNoneOfTheirRecords() throws Exception {
    Job job = job("a\nthrow9\n", "b\n");
    job.setMaxMapAttempts(1);
    job.getConfiguration().setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 50);

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(output()).containsEntry("part-r-00000", "b\t1\n");
  }

  @Test
  @Tag("programs")
  void aKilledJobEndsItsTasksAndLeavesNoOutput() throws Exception {
    Job job = job("reduce hang9");
    job.submit();
    File signals = scratch.resolve("signals").toFile();
    await().atMost(Duration.ofMinutes(1)).until(() -> signals.list().length > 0);
    job.killJob();

    assertThat(job.waitForCompletion(false)).isFalse();
    assertThat(job.getJobState()).isEqualTo(JobStatus.State.KILLED);
    assertThat(ProcessHandle.of(Long.parseLong(signals.list()[0]))).isEmpty();
    assertThat(scratch.resolve("out")).isEmptyDirectory();
  }

  private Job job(String... texts) throws IOException {
    Path in = TestJobs.input(scratch.resolve("in"), texts);
    Job job = TestJobs.job(TestJobs.on(TestJobs.WORDMILL), in, scratch.resolve("out"));
    job.setMapperClass(Faults.FaultyMapper.class);
    job.setReducerClass(Faults.FaultyReducer.class);
    job.setOutputFormatClass(Faults.FaultyOutput.class);
    job.getConfiguration()
        .set(Faults.SIGNALS, TestJobs.input(scratch.resolve("signals")).toString());
    return job;
  }

  private Map<String, String> output() throws IOException {
    return contents(scratch.resolve("out"));
  }

  private static long count(Job job, Enum<?> counter) throws IOException {
    return job.getCounters().findCounter(counter).getValue();
  }

  private static List<String> failures(Job job) throws IOException, InterruptedException {
    List<String> traces = new ArrayList<>();
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(0, 100)) {
      traces.addAll(List.of(job.getTaskDiagnostics(event.getTaskAttemptId())));
    }
    return traces;
  }
}
