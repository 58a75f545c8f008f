package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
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
   * Compares words in two padded texts. A word of 32 to 64 bytes, as most lines are, is compared at
   * its two ends, which overlap. That takes half as long as a call to the JDK.
   */
  static boolean equal(byte[] first, int firstStart, byte[] second, int secondStart, int length) {
    int last = length - STEP;
    if (last < 0 || last > STEP) {
      return equalInWholeSteps(first, firstStart, second, secondStart, length);
    }
    return equalStep(first, firstStart, second, secondStart)
        && equalStep(first, firstStart + last, second, secondStart + last);
  }

  /** The JDK compares whole steps in SIMD, and would take the bytes of a partial one singly. */
  private static boolean equalInWholeSteps(
      byte[] first, int firstStart, byte[] second, int secondStart, int length) {
    int padded = (length + STEP - 1) & -STEP;
    int same =
        Arrays.mismatch(
            first, firstStart, firstStart + padded, second, secondStart, secondStart + padded);
    return Integer.compareUnsigned(same, length) >= 0;
  }

  /** With its outer longs read first, the inner ones need no bounds check. */
  private static boolean equalStep(byte[] first, int at, byte[] second, int otherAt) {
    long difference =
        (Bytes.getLong(first, at) ^ Bytes.getLong(second, otherAt))
            | (Bytes.getLong(first, at + 24) ^ Bytes.getLong(second, otherAt + 24))
            | (Bytes.getLong(first, at + 8) ^ Bytes.getLong(second, otherAt + 8))
            | (Bytes.getLong(first, at + 16) ^ Bytes.getLong(second, otherAt + 16));
    return difference == 0;
  }
}
