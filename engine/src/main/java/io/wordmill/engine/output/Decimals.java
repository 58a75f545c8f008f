package io.wordmill.engine.output;

/** Writes counts as digits without making a string for each. */
final class Decimals {
  static final int MAX_LENGTH = 20;

  private Decimals() {}

  /** Returns the position after the last digit. */
  static int write(long value, byte[] into, int at) {
    int start = at;
    if (value < 0) {
      into[start++] = '-';
    }
    int end = start + 1;
    for (long rest = value / 10; rest != 0; rest /= 10) {
      end++;
    }
    long rest = value;
    for (int i = end - 1; i >= start; i--) {
      into[i] = (byte) ('0' + Math.abs(rest % 10));
      rest /= 10;
    }
    return end;
  }
}
