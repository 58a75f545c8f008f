package io.wordmill.engine.output;

import io.wordmill.engine.bytes.Bytes;
import io.wordmill.engine.merge.MergeCursor;
import io.wordmill.engine.merge.ParallelMerge;
import io.wordmill.engine.merge.RunSet;
import io.wordmill.engine.merge.Slice;
import io.wordmill.engine.merge.SliceConsumer;
import io.wordmill.engine.merge.TopWords;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.run.BlockEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The top words of a merge, within a memory budget however many are asked for.
 *
 * <p>Each thread keeps its best words, and sets them aside as a run whenever they outgrow its
 * share. In these runs a word follows eight bytes that sort its count, so byte order is rank order.
 */
public final class Selection implements Closeable {
  /** Takes each word in turn. */
  @FunctionalInterface
  public interface Visitor {
    void accept(WordCount word) throws IOException;
  }

  private static final int HUGE_WORD_BYTES = 1 << 20;

  private final int limit;
  private final RunSet candidates;
  private Totals totals = new Totals(0, 0, 0);

  /** Takes over an empty set of runs. */
  public Selection(int limit, RunSet candidates) {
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

  private static void encode(List<WordCount> ranked, BlockEncoder encoder) throws IOException {
    byte[] previous = {};
    for (WordCount word : ranked) {
      int length = Long.BYTES + word.word().length;
      // Flipping all bits but the sign puts the highest count first.
      byte[] key =
          ByteBuffer.allocate(length + Bytes.OVERRUN)
              .putLong(word.count() ^ Long.MAX_VALUE)
              .put(word.word())
              .array();
      int previousLength = Math.max(0, previous.length - Bytes.OVERRUN);
      int shared = Arrays.mismatch(previous, 0, previousLength, key, 0, length);
      encoder.add(key, 0, length, shared, word.count());
      previous = key;
    }
    encoder.flush();
  }

  private final class Chooser implements SliceConsumer {
    private final long budget;
    private TopWords best = new TopWords(limit);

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
      candidates.add(blocks -> encode(best.ranked(), new BlockEncoder(blocks)));
      best = new TopWords(limit);
    }
  }
}
