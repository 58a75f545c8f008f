package io.wordmill.mapreduce.shuffle;

import static java.util.Objects.requireNonNull;

import io.wordmill.mapreduce.job.TaskFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.jspecify.annotations.Nullable;

/** Hadoop's shuffle plug-in: merges a partition straight from the maps' files, with no copy. */
public final class ReducerInput<K, V> implements ShuffleConsumerPlugin<K, V> {
  private @Nullable Context<K, V> context;
  private @Nullable Merger merger;
  private @Nullable MergedGroups groups;

  @Override
  public void init(Context<K, V> context) {
    this.context = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    Context<K, V> task = requireNonNull(context);
    JobConf job = task.getJobConf();
    TaskFiles files = TaskFiles.of(job, task.getReduceId());
    int partition = task.getReduceId().getTaskID().getId();

    List<MapOutputSegment> segments = new ArrayList<>();
    for (int map = 0; map < job.getNumMapTasks(); map++) {
      segments.addAll(
          SegmentIndex.read(
              files.fileSystem(), files.outputOfMap(map), partition, job.getNumReduceTasks()));
      task.getReporter().progress();
    }
    task.getShuffledMapsCounter().increment(job.getNumMapTasks());
    task.getMergedMapOutputsCounter().increment(job.getNumMapTasks());
    task.getReduceShuffleBytes()
        .increment(segments.stream().mapToLong(MapOutputSegment::length).sum());
    task.getCopyPhase().complete();

    merger = new Merger(job, files, new KeyOrder(job), task.getReporter());
    groups = merger.merge(segments);
    return new KeyValuePairs(groups, groups.progress());
  }

  @Override
  public void close() {
    IOUtils.closeStreams(groups, merger);
  }
}
