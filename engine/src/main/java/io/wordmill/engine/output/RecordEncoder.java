package io.wordmill.engine.output;

/** Writes records straight into a buffer. Safe for many threads. */
public interface RecordEncoder {
  /** What each file starts with. */
  byte[] header();

  /** The most bytes that the record of a key of this length can take. */
  int maxLength(int keyLength);

  /** Writes one record at a position with room for {@link #maxLength}, and returns its end. */
  int write(byte[] key, int length, long count, byte[] into, int at);
}
