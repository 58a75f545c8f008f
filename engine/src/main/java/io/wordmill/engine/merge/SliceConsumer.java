package io.wordmill.engine.merge;

import io.wordmill.engine.sort.WordCursor;
import java.io.IOException;

/** Takes the merged words of one slice after another, on one thread. */
public interface SliceConsumer {
  /** Slices are numbered from 0 in word order, across all threads. */
  default void begin(int number, int partition) {}

  /** Takes the word that the cursor is at. */
  void accept(WordCursor word) throws IOException;

  default void end() throws IOException {}
}
