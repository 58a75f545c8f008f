package io.wordmill.engine.text;

import io.wordmill.engine.base.Bytes;

/**
 * Takes one thread's words, as UTF-8. The caller may reuse its arrays once a call returns, and has
 * checked the limit on a word's length. Every array has {@link Bytes#PADDING}.
 */
public interface WordSink {

  /** The most words in one batch. Batches near this size are the fastest way in. */
  int BATCH_WORDS = 1024;

  /**
   * Counts word {@code i}, from {@code bounds[2 * i]} up to {@code bounds[2 * i + 1]}, once each.
   */
  void addAll(byte[] text, int[] bounds, int words);

  /** Adds any amount to one word. */
  void add(byte[] text, int start, int end, long amount);

  /** The next words are of another record. Called only under {@code oncePerRecord}. */
  default void startRecord() {}
}
