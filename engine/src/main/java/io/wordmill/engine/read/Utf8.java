package io.wordmill.engine.read;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import java.util.Arrays;

/** Checks and reads UTF-8. */
public final class Utf8 {
  private static final long ONES = Scan.ONES;
  private static final long HIGH_BITS = Scan.HIGH_BITS;

  /** Stays in the first-level cache over all the rules. */
  private static final int BLOCK = 8 << 10;

  private Utf8() {}

  public static boolean isContinuation(byte value) {
    return value < (byte) 0xc0;
  }

  /** The number of bytes in the character that starts with this one. */
  public static int lengthOf(byte first) {
    return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
  }

  /** Decodes a valid character of two or more bytes. */
  public static int codePointAt(byte[] text, int start) {
    int length = lengthOf(text[start]);
    int codePoint = text[start] & (0x7f >> length);
    for (int i = 1; i < length; i++) {
      codePoint = (codePoint << 6) | (text[start + i] & 0x3f);
    }
    return codePoint;
  }

  /**
   * Checks a text, and overwrites the start of its padding. Each rule is a small loop over eight
   * bytes at a time, with its answers in their high bits, which the JIT turns into SIMD.
   */
  public static boolean isValid(byte[] text, int start, int end) {
    Arrays.fill(text, end, end + 2 * Long.BYTES, (byte) 0);
    long first = Bytes.getLong(text, start);
    long errors = misplaced(first << 24, first << 16, first << 8, first);
    for (int block = start; block < end; block += BLOCK) {
      int groups = Math.ceilDiv(Math.min(end - block, BLOCK), Long.BYTES);
      // The rule on continuations reads three bytes into the next block.
      long seen = highBits(text, block, groups + 1);
      if (seen != 0) {
        errors |= continuationErrors(text, block, groups) | rangeErrors(text, block, groups);
        if ((fourByteStarts(text, block, groups) & HIGH_BITS) != 0) {
          errors |= planeErrors(text, block, groups);
        }
      }
    }
    return (errors & HIGH_BITS) == 0;
  }

  /** Checks part of a padded text, and leaves what follows it as it was. */
  public static boolean isValidPart(byte[] text, int start, int end) {
    long first = Bytes.getLong(text, end);
    long second = Bytes.getLong(text, end + Long.BYTES);
    boolean isValid = isValid(text, start, end);
    Bytes.putLong(text, end, first);
    Bytes.putLong(text, end + Long.BYTES, second);
    return isValid;
  }

  /** The compiler turns this into SIMD only with the mask inside the loop. */
  private static long highBits(byte[] text, int start, int groups) {
    long union = 0;
    for (int i = 0; i < groups; i++) {
      union |= Bytes.getLong(text, start + Long.BYTES * i) & HIGH_BITS;
    }
    return union;
  }

  private static long continuationErrors(byte[] text, int start, int groups) {
    long errors = 0;
    for (int i = 0; i < groups; i++) {
      int at = start + Long.BYTES * i;
      errors |=
          misplaced(
              Bytes.getLong(text, at),
              Bytes.getLong(text, at + 1),
              Bytes.getLong(text, at + 2),
              Bytes.getLong(text, at + 3));
    }
    return errors;
  }

  /** A byte must be a continuation exactly if one of the three before it calls for that. */
  private static long misplaced(long third, long second, long first, long bytes) {
    long calledFor = startsTwoOrMore(first) | startsThreeOrMore(second) | startsFour(third);
    return calledFor ^ (bytes & ~(bytes << 1));
  }

  /** C0, C1 and E0 before 80..9F have shorter forms, and ED before A0..BF is a surrogate. */
  private static long rangeErrors(byte[] text, int start, int groups) {
    long errors = 0;
    for (int i = 0; i < groups; i++) {
      long bytes = Bytes.getLong(text, start + Long.BYTES * i);
      long high = (Bytes.getLong(text, start + Long.BYTES * i + 1) >>> 5) & ONES;
      long forbidden = high | (high << 2) | (high << 3);
      errors |=
          startsTwoOrMore(bytes)
              & (isZero(bytes & (0x3e * ONES))
                  | isZero((bytes & (0x3f * ONES)) ^ (0x20 * ONES) ^ forbidden));
    }
    return errors;
  }

  private static long fourByteStarts(byte[] text, int start, int groups) {
    long starts = 0;
    for (int i = 0; i < groups; i++) {
      starts |= startsFour(Bytes.getLong(text, start + Long.BYTES * i));
    }
    return starts;
  }

  /** Four bytes are for the planes from 1 to 16. */
  private static long planeErrors(byte[] text, int start, int groups) {
    long errors = 0;
    for (int i = 0; i < groups; i++) {
      long bytes = Bytes.getLong(text, start + Long.BYTES * i);
      long next = Bytes.getLong(text, start + Long.BYTES * i + 1);
      long plane = ((bytes & (0x0f * ONES)) << 2) | ((next >>> 4) & (3 * ONES));
      errors |= startsFour(bytes) & ~Scan.between(plane, 1, 16);
    }
    return errors;
  }

  private static long startsTwoOrMore(long bytes) {
    return bytes & (bytes << 1);
  }

  private static long startsThreeOrMore(long bytes) {
    return startsTwoOrMore(bytes) & (bytes << 2);
  }

  private static long startsFour(long bytes) {
    return startsTwoOrMore(bytes) & (startsTwoOrMore(bytes) << 2);
  }

  /** For bytes whose high bit is clear. */
  private static long isZero(long bytes) {
    return HIGH_BITS - bytes;
  }
}
