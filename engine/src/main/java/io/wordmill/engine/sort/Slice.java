package io.wordmill.engine.sort;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A key range of one partition across all segments, which can be merged on its own.
 *
 * @param bytes about how much of the segments it covers
 */
public record Slice(List<Segment> segments, Position from, Position to, long bytes) {
  private static final int MIN_BLOCKS = 8;

  /** A slice skips half a block of each segment before it starts, so it should hold several. */
  private static final int BLOCKS_PER_SEGMENT = 3;

  /** Cuts segments into slices, in order. A partition without words has none. */
  static List<Slice> cut(List<Segment> segments) {
    List<Block> blocks = new ArrayList<>();
    segments.forEach(segment -> blocks.addAll(segment.blocks()));
    blocks.sort((a, b) -> a.start().compareTo(b.start()));
    int blocksPerSlice = Math.max(MIN_BLOCKS, BLOCKS_PER_SEGMENT * segments.size());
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
        slices.add(new Slice(segments, from, to, bytes));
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
    List<SegmentCursor> cursors = new ArrayList<>();
    for (Segment segment : segments) {
      cursors.add(segment.read(from, to));
    }
    return new MergeCursor(cursors);
  }
}
