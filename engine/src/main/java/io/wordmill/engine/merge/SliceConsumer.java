package io.wordmill.engine.merge;

import java.io.IOException;

/** Takes the merged words of one slice after another, on one thread. */
public interface SliceConsumer {
  /** Slices are numbered from 0 in word order, across all threads. */
  default void begin(int number, int partition) {}

  /** The array is reused. */
  void accept(byte[] word, int length, long count) throws IOException;

  default void end() throws IOException {}
}
