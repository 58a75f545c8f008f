package io.wordmill.engine.sort;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A key range of one partition across all segments, which are merged as it is read. */
record SegmentSlice(List<Segment> segments, Position from, Position to, long bytes)
    implements Slice {
  private static final int MIN_BLOCKS = 8;

  /** A slice skips half a block of each segment before it starts, so it should hold several. */
  private static final int BLOCKS_PER_SEGMENT = 3;

  /** Cut points are sorted on one thread, so with many segments only some blocks are candidates. */
  private static final int SEGMENTS_PER_SAMPLED_BLOCK = 16;

  /** Some consecutive blocks of one segment and one partition. */
  private record Stretch(Position start, int blocks, long bytes) {}

  /** Cuts segments into slices, in order. A partition without words has none. */
  static List<Slice> cut(List<Segment> segments) {
    List<Stretch> stretches = stretchesOf(segments);
    int blocksPerSlice = Math.max(MIN_BLOCKS, BLOCKS_PER_SEGMENT * segments.size());

    List<Slice> slices = new ArrayList<>();
    int first = 0;
    int blocks = 0;
    long bytes = 0;
    for (int next = 1; next <= stretches.size(); next++) {
      blocks += stretches.get(next - 1).blocks;
      bytes += stretches.get(next - 1).bytes;
      Position from = stretches.get(first).start;
      boolean endsPartition =
          next == stretches.size() || stretches.get(next).start.partition() != from.partition();
      if (endsPartition || blocks >= blocksPerSlice) {
        Position to =
            endsPartition ? Position.startOf(from.partition() + 1) : stretches.get(next).start;
        slices.add(new SegmentSlice(segments, from, to, bytes));
        first = next;
        blocks = 0;
        bytes = 0;
      }
    }
    return slices;
  }

  /** Stretches of different segments start at different blocks, so that they spread evenly. */
  private static List<Stretch> stretchesOf(List<Segment> segments) {
    int stride = 1 + segments.size() / SEGMENTS_PER_SAMPLED_BLOCK;
    List<Stretch> stretches = new ArrayList<>();
    for (int number = 0; number < segments.size(); number++) {
      List<Block> blocks = segments.get(number).blocks();
      for (int next = 0; next < blocks.size(); ) {
        int first = next;
        Position start = blocks.get(first).start();
        long bytes = 0;
        do {
          bytes += blocks.get(next++).length();
        } while (next < blocks.size()
            && (next + number) % stride != 0
            && blocks.get(next).start().partition() == start.partition());
        stretches.add(new Stretch(start, next - first, bytes));
      }
    }
    stretches.sort((a, b) -> a.start.compareTo(b.start));
    return stretches;
  }

  @Override
  public int partition() {
    return from.partition();
  }

  @Override
  public WordCursor open() throws IOException {
    List<SegmentCursor> cursors = new ArrayList<>();
    for (Segment segment : segments) {
      cursors.add(segment.read(from, to));
    }
    return new MergeCursor(cursors);
  }
}
