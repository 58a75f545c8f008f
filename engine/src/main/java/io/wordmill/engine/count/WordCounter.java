package io.wordmill.engine.count;

import static io.wordmill.engine.base.Bytes.PADDING;

import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.text.WordFold;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.util.Arrays;

/**
 * Counts one thread's words within a memory budget, and leaves them in a set of sorted segments.
 */
public sealed interface WordCounter extends WordSink permits TableCounter, FoldingCounter {
  static WordCounter of(SegmentSet segments, int partitions, long budgetBytes) {
    return new TableCounter(budgetBytes, new SortingDrain(segments, partitions));
  }

  static WordCounter folding(WordFold fold, SegmentSet segments, int partitions, long budgetBytes) {
    return new FoldingCounter(fold, budgetBytes, new SortingDrain(segments, partitions));
  }

  /** Adds to a word that fills its array, with no padding after it. */
  default void add(byte[] word, long amount) {
    add(Arrays.copyOf(word, word.length + PADDING), 0, word.length, amount);
  }

  /** Lowers the budget, and frees what is held beyond it. Any thread may call this. */
  void shrinkTo(long budgetBytes) throws IOException;

  /**
   * Moves what is left into the segments, and returns the sum of all counts as tallied on arrival.
   */
  long finish() throws IOException;

  /** How many words were dropped as stop words. Known after {@link #finish}. */
  default long stopWords() {
    return 0;
  }
}
