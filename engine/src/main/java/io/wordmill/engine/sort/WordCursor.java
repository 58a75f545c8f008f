package io.wordmill.engine.sort;

import java.io.IOException;

/** Steps through distinct words in byte order. */
public interface WordCursor {
  boolean next() throws IOException;

  /** Padded, and valid until the next step. */
  byte[] word();

  int length();

  long count();

  /** Adds the word to an encoder that was given the word before it, or none. */
  void encodeTo(BlockEncoder encoder) throws IOException;
}
