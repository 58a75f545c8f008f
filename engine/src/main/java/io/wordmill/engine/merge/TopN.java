package io.wordmill.engine.merge;

import io.wordmill.engine.sort.ExternalSorter;
import io.wordmill.engine.sort.MergeCursor;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.Slice;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The top words of a merge, within a memory budget however many are asked for.
 *
 * <p>Each thread keeps its best words, and sets them aside as a segment whenever they outgrow its
 * share. In these segments a word follows eight bytes that sort its count, so byte order is rank
 * order.
 */
public final class TopN implements Closeable {
  /** Takes each word in turn. */
  @FunctionalInterface
  public interface Visitor {
    void accept(WordCount word) throws IOException;
  }

  private static final int HUGE_WORD_BYTES = 1 << 20;

  private final int limit;
  private final SegmentSet candidates;
  private Totals totals = new Totals(0, 0, 0);

  /** Takes over an empty set of segments. */
  public TopN(int limit, SegmentSet candidates) {
    this.limit = limit;
    this.candidates = candidates;
  }

  /** Goes through the words of a merge, once, keeping up to so many bytes on each thread. */
  public void choose(ParallelMerge merge, long minCount, long bytesPerThread) throws IOException {
    List<Chooser> choosers = new ArrayList<>();
    Totals all =
        merge.run(
            minCount,
            () -> {
              choosers.add(new Chooser(bytesPerThread));
              return choosers.getLast();
            });
    for (Chooser chooser : choosers) {
      chooser.setAside();
    }
    candidates.compact(bytesPerThread / 2);
    totals = new Totals(all.words(), all.distinct(), Math.min(limit, all.kept()));
  }

  /** The totals of all words of the merge, with the top as those kept. */
  public Totals totals() {
    return totals;
  }

  /** Gives the top words in rank order. */
  public void forEach(Visitor visitor) throws IOException {
    int left = limit;
    for (Slice slice : candidates.slices()) {
      for (MergeCursor ranked = slice.merge(); ranked.next(); ) {
        byte[] word = Arrays.copyOfRange(ranked.word(), Long.BYTES, ranked.length());
        visitor.accept(new WordCount(word, ranked.count()));
        if (--left == 0) {
          return;
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    candidates.close();
  }

  /** Flipping all bits of the count but the sign puts the highest first. */
  private static byte[] rankKey(WordCount word) {
    return ByteBuffer.allocate(Long.BYTES + word.word().length)
        .putLong(word.count() ^ Long.MAX_VALUE)
        .put(word.word())
        .array();
  }

  private final class Chooser implements SliceConsumer {
    private final long budget;
    private TopHeap best = new TopHeap(limit);

    Chooser(long budget) {
      this.budget = budget;
    }

    @Override
    public void accept(MergeCursor word) throws IOException {
      best.offer(word.word(), word.length(), word.count());
      if (best.retainedBytes() > budget || isHuge(word)) {
        setAside();
      }
    }

    /** Setting such words aside copies them several times, so few may be waiting for it. */
    private boolean isHuge(MergeCursor word) {
      return word.length() > HUGE_WORD_BYTES && best.retainedBytes() > budget / 4;
    }

    void setAside() throws IOException {
      // Its keys are a second copy of the words, so it gets the smaller share of the budget.
      ExternalSorter sorter = new ExternalSorter(candidates, 1, budget / 4);
      for (WordCount word : best.ranked()) {
        sorter.add(rankKey(word), word.count());
      }
      sorter.flush();
      best = new TopHeap(limit);
    }
  }
}
