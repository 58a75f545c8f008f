package io.wordmill.engine.merge;

import io.wordmill.engine.sort.ExternalSorter;
import io.wordmill.engine.sort.GroupKey;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.WordCursor;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * The top words of each group of a merge, within a memory budget for any number of words and
 * groups. A job without groups has one group, whose key prefix is empty.
 *
 * <p>Each thread keeps the best words of its current group in a heap, and moves them to segments
 * when the group ends or they outgrow the thread's share. There, eight bytes that sort the count
 * stand between the prefix and the word, so byte order is group order and then rank order. The
 * prefix alone is the key of the group's total.
 */
public final class TopN implements WordCounts, Closeable {
  /** Takes each top word in turn, with the sum of all counts in its group, or 0 without groups. */
  @FunctionalInterface
  public interface RankedVisitor {
    void accept(WordCount word, long groupTotal) throws IOException;
  }

  private static final int HUGE_WORD_BYTES = 1 << 20;

  private final int limit;
  private final boolean isGrouped;
  private final SegmentSet candidates;
  private Totals totals = Totals.ZERO;

  /** Takes over an empty set of segments. */
  public TopN(int limit, boolean isGrouped, SegmentSet candidates) {
    this.limit = limit;
    this.isGrouped = isGrouped;
    this.candidates = candidates;
  }

  /** Goes through the words of a merge, once, keeping up to so many bytes on each thread. */
  public void choose(ParallelMerge merge, long minCount, long bytesPerThread) throws IOException {
    List<Chooser> choosers = new ArrayList<>();
    Totals all =
        merge.run(
            Long.MIN_VALUE,
            () -> {
              choosers.add(new Chooser(minCount, bytesPerThread));
              return choosers.getLast();
            });
    for (Chooser chooser : choosers) {
      chooser.finish();
    }
    candidates.compact(bytesPerThread / 2);
    LongAdder kept = new LongAdder();
    forEach(_ -> kept.increment());
    totals = new Totals(all.words(), all.distinct(), kept.sum());
  }

  /** The totals of all words of the merge, with the top as those kept. */
  public Totals totals() {
    return totals;
  }

  /** Gives the top words by group, and in rank order within each. */
  @Override
  public void forEach(Visitor visitor) throws IOException {
    forEachRanked((word, _) -> visitor.accept(word));
  }

  public void forEachRanked(RankedVisitor visitor) throws IOException {
    long groupTotal = 0;
    int left = 0;
    for (Slice slice : candidates.slices()) {
      for (WordCursor ranked = slice.open(); ranked.next(); ) {
        int prefixLength = prefixLength(ranked.word());
        if (ranked.length() == prefixLength) {
          groupTotal = ranked.count();
          left = limit;
        } else if (left > 0) {
          left--;
          visitor.accept(withoutRank(ranked, prefixLength), groupTotal);
        } else if (!isGrouped) {
          return;
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    candidates.close();
  }

  private int prefixLength(byte[] key) {
    return isGrouped ? GroupKey.wordStart(key, 0) : 0;
  }

  /** Flipping all bits of the count but the sign puts the highest first. */
  private static byte[] withRank(WordCount word, int prefixLength) {
    byte[] key = word.word();
    return ByteBuffer.allocate(Long.BYTES + key.length)
        .put(key, 0, prefixLength)
        .putLong(word.count() ^ Long.MAX_VALUE)
        .put(key, prefixLength, key.length - prefixLength)
        .array();
  }

  private static WordCount withoutRank(WordCursor ranked, int prefixLength) {
    byte[] key = Arrays.copyOfRange(ranked.word(), Long.BYTES, ranked.length());
    System.arraycopy(ranked.word(), 0, key, 0, prefixLength);
    return new WordCount(key, ranked.count());
  }

  private final class Chooser implements SliceConsumer {
    private final long minCount;
    private final long heapBudget;
    private final ExternalSorter sorter;
    private TopHeap best = new TopHeap(limit);
    private byte[] prefix = {};
    private boolean hasWords;
    private long total;

    Chooser(long minCount, long budget) {
      this.minCount = minCount;
      // The sorter's keys are a second copy of the words, so it gets the smaller share.
      this.heapBudget = budget - budget / 4;
      this.sorter = new ExternalSorter(candidates, HadoopPartitioner.SINGLE, budget / 4);
    }

    @Override
    public void accept(WordCursor word) throws IOException {
      if (!hasWords || (isGrouped && !GroupKey.hasPrefix(word.word(), word.length(), prefix))) {
        emptyHeap();
        prefix = Arrays.copyOf(word.word(), prefixLength(word.word()));
        hasWords = true;
      }
      // Without groups, the job's counters have the total.
      total += isGrouped ? word.count() : 0;
      if (word.count() >= minCount) {
        best.offer(word.word(), 0, word.length(), word.count());
        if (best.retainedBytes() > heapBudget || isHuge(word)) {
          emptyHeap();
        }
      }
    }

    void finish() throws IOException {
      emptyHeap();
      sorter.flush();
    }

    /** Sorting such words copies them several times, so the heap may hold only a few. */
    private boolean isHuge(WordCursor word) {
      return word.length() > HUGE_WORD_BYTES && best.retainedBytes() > heapBudget / 3;
    }

    private void emptyHeap() throws IOException {
      if (hasWords) {
        sorter.add(prefix, total);
      }
      for (WordCount word : best.ranked()) {
        sorter.add(withRank(word, prefix.length), word.count());
      }
      best = new TopHeap(limit);
      hasWords = false;
      total = 0;
    }
  }
}
