package io.wordmill.engine.merge;

import io.wordmill.engine.run.Block;
import io.wordmill.engine.run.Position;
import io.wordmill.engine.run.Run;
import io.wordmill.engine.run.RunCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of one partition across all runs, which can be merged on its own.
 *
 * @param bytes about how much of the runs it covers
 */
public record Slice(List<Run> runs, Position from, Position to, long bytes) {
  private static final int MIN_BLOCKS = 8;

  /** A slice skips half a block of each run before it starts, so it should hold several. */
  private static final int BLOCKS_PER_RUN = 3;

  /** Cuts runs into slices, in order. A partition without words has none. */
  static List<Slice> cut(List<Run> runs) {
    List<Block> blocks = new ArrayList<>();
    runs.forEach(run -> blocks.addAll(run.blocks()));
    blocks.sort((a, b) -> a.start().compareTo(b.start()));
    int blocksPerSlice = Math.max(MIN_BLOCKS, BLOCKS_PER_RUN * runs.size());
    List<Slice> slices = new ArrayList<>();
    int first = 0;
    long bytes = 0;
    for (int next = 1; next <= blocks.size(); next++) {
      bytes += blocks.get(next - 1).length();
      Position from = blocks.get(first).start();
      boolean endsPartition =
          next == blocks.size() || blocks.get(next).start().partition() != from.partition();
      if (endsPartition || next - first == blocksPerSlice) {
        Position to =
            endsPartition ? Position.startOf(from.partition() + 1) : blocks.get(next).start();
        slices.add(new Slice(runs, from, to, bytes));
        first = next;
        bytes = 0;
      }
    }
    return slices;
  }

  public int partition() {
    return from.partition();
  }

  public MergeCursor merge() throws IOException {
    List<RunCursor> cursors = new ArrayList<>();
    for (Run run : runs) {
      cursors.add(run.read(from, to));
    }
    return new MergeCursor(cursors);
  }
}
