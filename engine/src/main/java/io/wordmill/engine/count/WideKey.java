package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;

/**
 * A word of up to 31 bytes as four longs: its bytes, then zeros, and its length in the last byte.
 * An entry is six longs of an array: a key, a count and a spare one for prefetching.
 */
final class WideKey {
  static final int MAX_LENGTH = 31;

  static final int PARTS = 4;
  static final int LAST = PARTS - 1;
  static final int COUNT = PARTS;
  static final int SPARE = COUNT + 1;
  static final int STRIDE = SPARE + 1;

  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

  /** For each length, the bytes of each part that belong to the word. */
  private static final long[] MASKS = new long[PARTS * (MAX_LENGTH + 1)];

  static {
    for (int i = 0; i < MASKS.length; i++) {
      int bytes = Math.max(0, i / PARTS - Long.BYTES * (i % PARTS));
      MASKS[i] = bytes < Long.BYTES ? (1L << (Byte.SIZE * bytes)) - 1 : -1;
    }
  }

  private WideKey() {}

  /** The word's bytes in one part, without the length. */
  static long part(byte[] text, int start, int length, int part) {
    return Bytes.getLong(text, start + Long.BYTES * part)
        & MASKS[PARTS * (length & MAX_LENGTH) + part];
  }

  static long lastPart(byte[] text, int start, int length) {
    return part(text, start, length, LAST) | ((long) length << LENGTH_SHIFT);
  }

  static int length(long lastPart) {
    return (int) (lastPart >>> LENGTH_SHIFT);
  }

  /**
   * The tail of the {@link ShortKey} of a word that is short enough. Its head is the first part.
   */
  static long shortTail(long secondPart, long lastPart) {
    return secondPart | lastPart;
  }
}
