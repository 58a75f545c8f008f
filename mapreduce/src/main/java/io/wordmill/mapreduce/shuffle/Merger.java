package io.wordmill.mapreduce.shuffle;

import io.wordmill.mapreduce.job.TaskFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.Progressable;

/** Merges any number of segments in bounded memory, through scratch files if they are too many. */
public final class Merger implements Closeable {
  private final TaskFiles files;
  private final KeyOrder order;
  private final Progressable heartbeat;
  private final int maxSegments;
  private final long maxBytes;
  private final List<Path> scratchFiles = new ArrayList<>();

  public Merger(JobConf job, TaskFiles files, KeyOrder order, Progressable heartbeat) {
    this.files = files;
    this.order = order;
    this.heartbeat = heartbeat;
    maxSegments = job.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR);
    maxBytes = sortBufferBytes(job);
  }

  /** The memory for a task's sorting or merging. */
  public static int sortBufferBytes(JobConf job) {
    int mebibytes = job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
    // Tasks share the heap, and half of it is left to their own code.
    long share = Runtime.getRuntime().maxMemory() / 2 / Runtime.getRuntime().availableProcessors();
    return Math.clamp(Math.min((long) mebibytes << 20, share), 1 << 20, 1 << 30);
  }

  public MergedGroups merge(List<MapOutputSegment> segments) throws IOException {
    List<MapOutputSegment> rest =
        segments.stream().filter(segment -> segment.length() > 0).toList();
    while (howManyFit(rest) < rest.size()) {
      rest = mergeOnce(rest);
    }
    return open(rest);
  }

  /** Deletes the scratch files. */
  @Override
  public void close() throws IOException {
    for (Path file : scratchFiles) {
      files.fileSystem().delete(file, false);
    }
    scratchFiles.clear();
  }

  /** Merges neighbours, which keeps the order of equal keys, and stops as soon as the rest fit. */
  private List<MapOutputSegment> mergeOnce(List<MapOutputSegment> segments) throws IOException {
    Path file = files.newScratchFile();
    scratchFiles.add(file);
    List<MapOutputSegment> result = new ArrayList<>(segments);
    try (SegmentWriter writer = new SegmentWriter(files.fileSystem(), file, heartbeat)) {
      for (int at = 0; at < result.size() - 1 && howManyFit(result) < result.size(); at++) {
        List<MapOutputSegment> batch =
            result.subList(at, at + howManyFit(result.subList(at, result.size())));
        try (MergedGroups groups = open(batch)) {
          writer.writeAll(groups);
        }
        batch.clear();
        result.add(at, writer.endSegment());
      }
    }
    return result;
  }

  /** How many of the first segments one merge takes. Two always fit. */
  private int howManyFit(List<MapOutputSegment> segments) {
    long bytes = 0;
    for (int count = 0; count < segments.size(); count++) {
      bytes += segments.get(count).largestBlock();
      if (count >= 2 && (count >= maxSegments || bytes > maxBytes)) {
        return count;
      }
    }
    return segments.size();
  }

  private MergedGroups open(List<MapOutputSegment> segments) throws IOException {
    return new MergedGroups(files.fileSystem(), segments, order, heartbeat);
  }
}
