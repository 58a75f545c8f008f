package io.wordmill.hadoop.mapper;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.plan.Planner;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts files where Hadoop's {@code FileInputFormat} does. What a Mapper emits may depend on its
 * split, so these cuts depend on nothing but a file's length and the split size: not on the number
 * of threads, and not on how the planner shared the file among tasks.
 */
final class HadoopSplits {
  private HadoopSplits() {}

  /** The splits that start in a range. Over all ranges of a file, that is each split once. */
  static List<FileRange> startingIn(FileRange range, long size) {
    long length = range.file().length();
    if (!FileRange.canCut(range.file()) || length == 0) {
      return List.of(range);
    }
    List<FileRange> splits = new ArrayList<>();
    for (long index = Math.ceilDiv(range.start(), size);
        index < Math.ceilDiv(range.end(), size);
        index++) {
      long start = index * size;
      if (index == 0 || !isLast(start - size, length, size)) {
        splits.add(
            new FileRange(
                range.file(), start, isLast(start, length, size) ? length : start + size));
      }
    }
    return splits;
  }

  private static boolean isLast(long start, long length, long size) {
    return (double) (length - start) / size <= Planner.SLOP;
  }
}
