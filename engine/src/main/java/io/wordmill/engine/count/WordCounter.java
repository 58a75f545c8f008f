package io.wordmill.engine.count;

import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.text.WordFold;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the words of many threads within a memory budget, and sorts them. */
public sealed interface WordCounter
    permits ShardedCounter, FoldingCounter, OncePerRecord, RepeatSketch.Pass {
  /**
   * The segments take the words that overflow the table, and are not for reading: see {@link
   * #words}. With no selection, every word is needed.
   */
  record Target(
      SegmentSet segments, HadoopPartitioner partitioner, @Nullable Selection selection) {}

  static WordCounter of(Target target, int threads, long budgetBytes) {
    return ShardedCounter.sorting(target, threads, budgetBytes);
  }

  static WordCounter folding(WordFold fold, Target target, int threads, long budgetBytes) {
    return new FoldingCounter(fold, target, threads, budgetBytes);
  }

  /** Counts a word at most once between two calls of {@link WordSink#startRecord}. */
  static WordCounter oncePerRecord(
      SegmentSpace space, Target target, int threads, long budgetBytes) {
    return new OncePerRecord(space, target, threads, budgetBytes);
  }

  /** One for each thread. */
  List<? extends WordSink> sinks();

  /** Lowers the budget, and frees what is held beyond it. Any thread may call this. */
  void shrinkTo(long budgetBytes) throws IOException;

  /** Ends the count, and returns the sum of all counts as tallied on arrival. */
  long finish() throws IOException;

  /** All words, after {@link #finish} and while the target's segments are open. */
  SortedWords words();

  /** How many words were dropped as stop words. Known after {@link #finish}. */
  default long stopWords() {
    return 0;
  }
}
