package io.wordmill.engine.text;

import io.wordmill.spec.Counters;

/** Finds one thread's words. */
@FunctionalInterface
interface Splitter {
  /** Adds the words of {@code words.text()} from {@code start} up to {@code end}. */
  void split(int start, int end, Batch words);

  /** Passes on the words that are still held. */
  default void flush(Batch words) {
    words.flush();
  }

  default Counters counters() {
    return Counters.NONE;
  }
}
