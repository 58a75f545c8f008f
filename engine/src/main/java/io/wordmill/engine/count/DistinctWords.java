package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.WordCursor;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Passes on each distinct word of a record once. A record's words are kept in a small set, or if
 * they are long or many, in one that grows. Those that do not fit there either are counted apart,
 * in a table of their own, and passed on when the record ends.
 */
final class DistinctWords implements WordSink {
  private static final long MAX_SET_BYTES = 64 << 20;

  private final WordSink sink;
  private final SegmentSpace space;
  private final SmallRecordWords smallSet;
  private final RecordWords words;

  /** Whether the record has outgrown the small set. */
  private boolean isLargeRecord;

  /** The growing set and the words that overflow it each get half of the budget. */
  private volatile long shareBytes;

  private volatile @Nullable Overflow overflow;

  private record Overflow(SegmentSet segments, WordCounter counter) {}

  DistinctWords(WordSink sink, SegmentSpace space, long budgetBytes) {
    this.shareBytes = budgetBytes / 2;
    this.sink = sink;
    this.space = space;
    this.smallSet = new SmallRecordWords(sink);
    this.words = new RecordWords(sink);
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int count) {
    for (int i = addWhileSmall(text, bounds, 0, count);
        i < count;
        i = addWhileSmall(text, bounds, i + 1, count)) {
      // Read anew, as moving a record may have used a lower limit, and the limit must never rise.
      long limit = Math.min(shareBytes, MAX_SET_BYTES);
      if (!words.add(text, bounds[2 * i], bounds[2 * i + 1], limit)) {
        overflow().counter.sinks().getFirst().add(text, bounds[2 * i], bounds[2 * i + 1], 1);
      }
    }
  }

  /** Returns the first word that the small set does not take. */
  private int addWhileSmall(byte[] text, int[] bounds, int from, int to) {
    if (isLargeRecord) {
      return from;
    }
    int next = smallSet.addWhileRoom(text, bounds, from, to);
    if (smallSet.isFull()) {
      isLargeRecord = true;
      smallSet.moveRecordTo(this);
    }
    return next;
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    addAll(text, new int[] {start, end}, 1);
  }

  @Override
  public void startRecord() {
    isLargeRecord = false;
    smallSet.startRecord();
    words.startRecord();
    if (overflow != null) {
      try {
        drainOverflow();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Any thread may call this. */
  synchronized void shrinkTo(long budgetBytes) throws IOException {
    long share = Math.min(shareBytes, budgetBytes / 2);
    shareBytes = share;
    Overflow current = overflow;
    if (current != null) {
      current.counter.shrinkTo(share);
    }
  }

  void flush() throws IOException {
    smallSet.flush();
    words.flush();
    drainOverflow();
  }

  private Overflow overflow() {
    Overflow current = overflow;
    if (current == null) {
      SegmentSet segments = new SegmentSet(space);
      WordCounter.Target target = new WordCounter.Target(segments, HadoopPartitioner.SINGLE, null);
      current = new Overflow(segments, WordCounter.of(target, 1, shareBytes));
      overflow = current;
    }
    return current;
  }

  /** Waits for {@link #shrinkTo}, which may be merging these segments. */
  private synchronized void drainOverflow() throws IOException {
    Overflow ended = overflow;
    if (ended == null) {
      return;
    }
    overflow = null;
    try (var _ = ended.segments) {
      ended.counter.finish();
      for (Slice slice : ended.counter.words().slices()) {
        for (WordCursor distinct = slice.open(); distinct.next(); ) {
          sink.add(
              Arrays.copyOf(distinct.word(), distinct.length() + Bytes.PADDING),
              0,
              distinct.length(),
              1);
        }
      }
    }
  }
}
