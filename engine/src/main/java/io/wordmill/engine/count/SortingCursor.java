package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.BlockEncoder;
import io.wordmill.engine.sort.WordCursor;
import java.io.IOException;

/** Reads a range of an arena's words in order, and sorts each batch just before it is read. */
final class SortingCursor implements WordCursor {
  /** Sorted words lie all over the arena, so they are prefetched a batch at a time. */
  private static final int BATCH = WordArena.PREFETCH_RECORDS;

  private final WordArena arena;
  private final WordSorter sorter;
  private final int[] references;
  private final int end;
  private int position;
  private int batchEnd;
  private int previous;
  private int current = WordArena.NONE;
  private int length;
  private long count;

  /** A word is copied only if it is asked for, as encoding does not need that. */
  private byte[] copy = {};

  private int copied = WordArena.NONE;

  SortingCursor(WordArena arena, WordSorter sorter, int from, int to) {
    this.arena = arena;
    this.sorter = sorter;
    this.references = sorter.references();
    this.end = to;
    this.position = from;
    this.batchEnd = from;
  }

  @Override
  public boolean next() {
    if (position == batchEnd && !sortBatch()) {
      return false;
    }
    previous = current;
    current = references[position++];
    length = arena.length(current);
    count = arena.count(current);
    return true;
  }

  @Override
  public byte[] word() {
    if (copied != current) {
      if (length + Bytes.PADDING > copy.length) {
        copy = new byte[2 * (length + Bytes.PADDING)];
      }
      Bytes.copyPadded(arena.page(current), WordArena.start(current), copy, 0, length);
      copied = current;
    }
    return copy;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public void encodeTo(BlockEncoder encoder) throws IOException {
    int shared = arena.commonPrefix(previous, current, 0);
    encoder.add(arena.page(current), WordArena.start(current), length, shared, count);
  }

  private boolean sortBatch() {
    if (position == end) {
      return false;
    }
    batchEnd = Math.min(position + BATCH, end);
    sorter.sortUpTo(arena, batchEnd);
    arena.prefetch(references, position, batchEnd);
    return true;
  }
}
