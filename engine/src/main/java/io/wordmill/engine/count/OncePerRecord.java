package io.wordmill.engine.count;

import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.MergeCursor;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Passes on each distinct word of a record once. A record's words are kept in a small set. Those
 * that do not fit are counted apart, in segments of their own, and passed on when the record ends.
 */
final class OncePerRecord implements WordCounter {
  /** The set and the words that overflow it each get one part of the budget in this many. */
  private static final int SHARES = 6;

  private static final long MAX_SET_BYTES = 64 << 20;

  private final WordCounter counter;
  private final SegmentSpace space;
  private final RecordWords words;
  private volatile long shareBytes;
  private volatile @Nullable Overflow overflow;

  private record Overflow(SegmentSet segments, WordCounter counter) {}

  OncePerRecord(LongFunction<WordCounter> newCounter, SegmentSpace space, long budgetBytes) {
    this.shareBytes = budgetBytes / SHARES;
    this.counter = newCounter.apply(budgetBytes - 2 * shareBytes);
    this.space = space;
    this.words = new RecordWords(counter);
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int count) {
    long limit = Math.min(shareBytes, MAX_SET_BYTES);
    for (int i = 0; i < count; i++) {
      if (!words.add(text, bounds[2 * i], bounds[2 * i + 1], limit)) {
        overflow().counter.add(text, bounds[2 * i], bounds[2 * i + 1], 1);
      }
    }
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    addAll(text, new int[] {start, end}, 1);
  }

  @Override
  public void startRecord() {
    words.startRecord();
    try {
      drainOverflow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void shrinkTo(long budgetBytes) throws IOException {
    long share = Math.min(shareBytes, budgetBytes / SHARES);
    shareBytes = share;
    counter.shrinkTo(budgetBytes - 2 * share);
    Overflow current = overflow;
    if (current != null) {
      current.counter.shrinkTo(share);
    }
  }

  @Override
  public long finish() throws IOException {
    words.flush();
    drainOverflow();
    return counter.finish();
  }

  private Overflow overflow() {
    Overflow current = overflow;
    if (current == null) {
      SegmentSet segments = new SegmentSet(space);
      current =
          new Overflow(segments, WordCounter.of(segments, HadoopPartitioner.SINGLE, shareBytes));
      overflow = current;
    }
    return current;
  }

  private void drainOverflow() throws IOException {
    Overflow ended = overflow;
    if (ended == null) {
      return;
    }
    overflow = null;
    try (SegmentSet segments = ended.segments) {
      ended.counter.finish();
      for (Slice slice : segments.slices()) {
        for (MergeCursor distinct = slice.merge(); distinct.next(); ) {
          counter.add(Arrays.copyOf(distinct.word(), distinct.length()), 1);
        }
      }
    }
  }
}
