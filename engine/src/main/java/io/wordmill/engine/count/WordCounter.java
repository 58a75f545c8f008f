package io.wordmill.engine.count;

import static io.wordmill.engine.base.Bytes.PADDING;

import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.text.WordFold;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.util.Arrays;

/**
 * Counts one thread's words within a memory budget, and leaves them in a set of sorted segments.
 */
public sealed interface WordCounter extends WordSink
    permits TableCounter, FoldingCounter, OncePerRecord {
  static WordCounter of(SegmentSet segments, HadoopPartitioner partitioner, long budgetBytes) {
    return new TableCounter(budgetBytes, new SortingDrain(segments, partitioner));
  }

  static WordCounter folding(
      WordFold fold, SegmentSet segments, HadoopPartitioner partitioner, long budgetBytes) {
    return new FoldingCounter(fold, budgetBytes, new SortingDrain(segments, partitioner));
  }

  /** Counts a word at most once between two calls of {@link #startRecord}. */
  static WordCounter oncePerRecord(
      SegmentSet segments, SegmentSpace space, HadoopPartitioner partitioner, long budgetBytes) {
    return new OncePerRecord(bytes -> of(segments, partitioner, bytes), space, budgetBytes);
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
