package io.wordmill.engine.count;

/**
 * Takes one thread's words, as UTF-8. The caller may reuse its arrays once a call returns, and has
 * checked the limit on a word's length.
 */
public interface WordSink {
  /** How many bytes must be readable after the end of every word. Their values do not matter. */
  int PADDING = 64;

  /** The most words in one batch. Batches near this size are the fastest way in. */
  int BATCH_WORDS = 1024;

  /**
   * Counts word {@code i}, from {@code bounds[2 * i]} up to {@code bounds[2 * i + 1]}, once each.
   */
  void addAll(byte[] text, int[] bounds, int words);

  /** Adds any amount to one word. */
  void add(byte[] text, int start, int end, long amount);
}
