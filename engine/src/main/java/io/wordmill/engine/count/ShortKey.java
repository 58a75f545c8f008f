package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;

/**
 * A word of up to 15 bytes as two longs: a head of 8 bytes, and a tail of 7 with the length on top.
 * An entry is three longs of an array: a head, a tail and a count.
 */
final class ShortKey {
  static final int MAX_LENGTH = 15;

  static final int HEAD = 0;
  static final int TAIL = 1;
  static final int COUNT = 2;
  static final int STRIDE = 3;

  /** The tail of an entry that holds no word. Its head and count mean nothing. */
  static final long VACANT = -1;

  private static final long[] HEAD_MASKS = new long[MAX_LENGTH + 1];
  private static final long[] TAIL_MASKS = new long[MAX_LENGTH + 1];

  static {
    for (int length = 0; length <= MAX_LENGTH; length++) {
      HEAD_MASKS[length] = length < 8 ? (1L << (8 * length)) - 1 : -1;
      TAIL_MASKS[length] = length < 8 ? 0 : (1L << (8 * (length - 8))) - 1;
    }
  }

  private ShortKey() {}

  static long head(byte[] text, int start, int length) {
    return Bytes.getLong(text, start) & HEAD_MASKS[length & MAX_LENGTH];
  }

  static long tail(byte[] text, int start, int length) {
    return (Bytes.getLong(text, start + Long.BYTES) & TAIL_MASKS[length & MAX_LENGTH])
        | ((long) length << 56);
  }

  static int length(long tail) {
    return (int) (tail >>> 56);
  }

  /** All ones if an entry holds another word, and zero if it holds this one. */
  static long mismatch(long[] entries, int at, long head, long tail) {
    long difference = (entries[at + HEAD] ^ head) | (entries[at + TAIL] ^ tail);
    return (difference | -difference) >> 63;
  }
}
