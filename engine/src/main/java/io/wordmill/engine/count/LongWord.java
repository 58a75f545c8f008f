package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;

/**
 * A word of 16 bytes or more is read in windows of 16 bytes, two to a step. The last windows
 * overlap, so that none reaches past the word.
 */
final class LongWord {
  static final int WINDOW = 2 * Long.BYTES;
  static final int STEP = 2 * WINDOW;

  private LongWord() {}

  static int nextWindow(int window, int lastWindow) {
    return Math.min(window + WINDOW, lastWindow);
  }

  /** Only the loop's end is a branch, since a match is expected. */
  static boolean equal(byte[] first, int firstStart, byte[] second, int secondStart, int length) {
    long difference = 0;
    int last = length - WINDOW;
    int at = -WINDOW;
    do {
      at = nextWindow(at, last);
      difference |= difference(first, firstStart + at, second, secondStart + at);
      at = nextWindow(at, last);
      difference |= difference(first, firstStart + at, second, secondStart + at);
    } while (at < last);
    return difference == 0;
  }

  private static long difference(byte[] first, int firstAt, byte[] second, int secondAt) {
    return (Bytes.getLong(first, firstAt) ^ Bytes.getLong(second, secondAt))
        | (Bytes.getLong(first, firstAt + Long.BYTES)
            ^ Bytes.getLong(second, secondAt + Long.BYTES));
  }
}
