package io.wordmill.engine.count;

import java.util.Arrays;

/** A word of 16 bytes or more. Hashing and comparing read it in steps of 32 bytes, or halves. */
final class LongWord {
  static final int HALF_STEP = 2 * Long.BYTES;
  static final int STEP = 2 * HALF_STEP;

  private LongWord() {}

  /** A word's place in a text, in one long. */
  static long span(int start, int length) {
    return ((long) length << Integer.SIZE) | start;
  }

  static int start(long span) {
    return (int) span;
  }

  static int length(long span) {
    return (int) (span >>> Integer.SIZE);
  }

  /**
   * Compares whole steps of two padded texts. The JDK does that in SIMD, and would take the bytes
   * of a partial step one at a time.
   */
  static boolean equal(byte[] first, int firstStart, byte[] second, int secondStart, int length) {
    int padded = (length + STEP - 1) & -STEP;
    int same =
        Arrays.mismatch(
            first, firstStart, firstStart + padded, second, secondStart, secondStart + padded);
    return Integer.compareUnsigned(same, length) >= 0;
  }
}
