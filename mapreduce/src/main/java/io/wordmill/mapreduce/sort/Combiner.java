package io.wordmill.mapreduce.sort;

import io.wordmill.mapreduce.shuffle.KeyGroups;
import io.wordmill.mapreduce.shuffle.KeyValuePairs;
import io.wordmill.mapreduce.shuffle.SegmentWriter;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Task.CombinerRunner;
import org.apache.hadoop.mapred.Task.TaskReporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/** The job's combiner, of either API. As in Hadoop, each use makes a new instance. */
final class Combiner<K, V> {
  private final CombinerRunner<K, V> runner;
  private final RecordSerializer<K, V> record;
  private final Counter outputRecords;

  private Combiner(CombinerRunner<K, V> runner, JobConf job, TaskReporter reporter)
      throws IOException {
    this.runner = runner;
    record = new RecordSerializer<>(job);
    outputRecords = reporter.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS);
  }

  static <K, V> @Nullable Combiner<K, V> of(MapOutputCollector.Context task)
      throws IOException, ClassNotFoundException {
    TaskReporter reporter = task.getReporter();
    CombinerRunner<K, V> runner =
        CombinerRunner.create(
            task.getJobConf(),
            task.getMapTask().getTaskID(),
            reporter.getCounter(TaskCounter.COMBINE_INPUT_RECORDS),
            reporter,
            null);
    return runner == null ? null : new Combiner<>(runner, task.getJobConf(), reporter);
  }

  /** Returns the number of records that it wrote. */
  long combine(KeyGroups groups, SegmentWriter output) throws IOException, InterruptedException {
    long before = outputRecords.getValue();
    try {
      runner.combine(
          new KeyValuePairs(groups, new Progress()),
          (key, value) -> {
            record.serialize(key, value, 0);
            output.write(record.bytes(), record.keyLength(), record.valueLength());
            outputRecords.increment(1);
          });
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    return outputRecords.getValue() - before;
  }
}
