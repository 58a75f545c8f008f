package io.wordmill.mapreduce.sort;

import io.wordmill.mapreduce.job.TaskFiles;
import io.wordmill.mapreduce.shuffle.KeyOrder;
import io.wordmill.mapreduce.shuffle.MapOutputSegment;
import io.wordmill.mapreduce.shuffle.MergedGroups;
import io.wordmill.mapreduce.shuffle.Merger;
import io.wordmill.mapreduce.shuffle.SegmentWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Task.TaskReporter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a map's sorted buffers to its output file.
 *
 * <p>Spills follow each other in that file, and the reducers merge them. Only a job with a combiner
 * merges them first, so that each key is combined once more.
 */
final class Spills<K, V> implements Closeable {
  private final JobConf job;
  private final TaskReporter reporter;
  private final TaskFiles files;
  private final KeyOrder order;
  private final int partitions;
  private final @Nullable Combiner<K, V> combiner;

  private final Path file;
  private final SegmentWriter writer;
  private final List<List<MapOutputSegment>> spills = new ArrayList<>();

  Spills(MapOutputCollector.Context task) throws IOException, ClassNotFoundException {
    job = task.getJobConf();
    reporter = task.getReporter();
    files = TaskFiles.of(job, task.getMapTask().getTaskID());
    order = new KeyOrder(job);
    partitions = job.getNumReduceTasks();
    combiner = Combiner.of(task);
    file = files.newScratchFile();
    writer = new SegmentWriter(files.fileSystem(), file, reporter);
  }

  /** Sorts, combines and writes the buffer, and leaves it empty. */
  void spill(SortBuffer buffer) throws IOException, InterruptedException {
    SortedKeys keys = buffer.sort(order, reporter);
    List<MapOutputSegment> segments = new ArrayList<>();
    long records = combiner == null ? buffer.records() : 0;
    for (int partition = 0; partition < partitions; partition++) {
      if (keys.startPartition(partition)) {
        if (combiner == null) {
          writer.writeAll(keys);
        } else {
          records += combiner.combine(keys, writer);
        }
      }
      segments.add(writer.endSegment());
    }
    spills.add(segments);
    reporter.incrCounter(TaskCounter.SPILLED_RECORDS, records);
    buffer.clear();
  }

  /** Completes the attempt's output. */
  void finish() throws IOException, InterruptedException {
    writer.writeIndex(spills, partitions);
    writer.close();
    if (combiner == null || spills.size() == 1) {
      files.rename(file, files.mapOutput());
    } else {
      combineSpills(combiner);
      files.fileSystem().delete(file, false);
    }
    reporter.incrCounter(
        TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES,
        files.fileSystem().getFileStatus(files.mapOutput()).getLen());
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  private void combineSpills(Combiner<K, V> combiner) throws IOException, InterruptedException {
    try (SegmentWriter output =
        new SegmentWriter(files.fileSystem(), files.mapOutput(), reporter)) {
      List<MapOutputSegment> combined = new ArrayList<>();
      for (int partition = 0; partition < partitions; partition++) {
        List<MapOutputSegment> segments = segmentsOf(partition);
        if (segments.stream().anyMatch(segment -> segment.length() > 0)) {
          try (Merger merger = new Merger(job, files, order, reporter);
              MergedGroups groups = merger.merge(segments)) {
            reporter.incrCounter(TaskCounter.SPILLED_RECORDS, combiner.combine(groups, output));
          }
        }
        combined.add(output.endSegment());
      }
      output.writeIndex(List.of(combined), partitions);
    }
  }

  private List<MapOutputSegment> segmentsOf(int partition) {
    return spills.stream().map(spill -> spill.get(partition)).toList();
  }
}
