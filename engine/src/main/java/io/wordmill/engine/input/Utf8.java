package io.wordmill.engine.input;

/** Checks and reads UTF-8. */
public final class Utf8 {
  private static final long ONES = Bytes.ONES;
  private static final long HIGH_BITS = Bytes.HIGH_BITS;

  /** Long enough that mixed text takes few turns between skipping ASCII and checking. */
  private static final int BLOCK = 128;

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

  /** Checks a padded text eight bytes at a time. Each mask has its answers in the high bits. */
  static boolean isValid(byte[] text, int start, int end) {
    long errors = 0;
    // Where the last eight bytes need continuation bytes among the next eight.
    long owed = 0;
    for (int block = start; block < end; block += BLOCK) {
      if (owed == 0 && block + BLOCK <= end && isAsciiBlock(text, block)) {
        continue;
      }
      for (int i = block, blockEnd = Math.min(block + BLOCK, end); i < blockEnd; i += Long.BYTES) {
        long bytes = Bytes.eightAt(text, i);
        if (end - i < Long.BYTES) {
          bytes &= ~(-1L << (Byte.SIZE * (end - i)));
        }
        long twoOrMore = bytes & (bytes << 1) & HIGH_BITS;
        long threeOrMore = twoOrMore & (bytes << 2);
        long four = threeOrMore & (bytes << 3);
        long continuations = (bytes & HIGH_BITS) ^ twoOrMore;
        long next = Bytes.eightAt(text, i + 1);
        errors |= continuations ^ (owed | (twoOrMore << 8) | (threeOrMore << 16) | (four << 24));
        // C0 and C1 start characters that have a shorter form.
        errors |= (twoOrMore ^ threeOrMore) & isZero(bytes & (0x1e * ONES));
        // So does E0 before 80..9F, and ED before A0..BF starts a surrogate.
        errors |=
            (threeOrMore ^ four) & isZero((bytes & (0x0f * ONES)) ^ (((next >>> 5) & ONES) * 0x0d));
        if (four != 0) {
          long plane = ((bytes & (0x0f * ONES)) << 2) | ((next >>> 4) & (3 * ONES));
          errors |= four & ~Bytes.between(plane, 1, 16);
        }
        owed = (twoOrMore >>> 56) | (threeOrMore >>> 48) | (four >>> 40);
      }
    }
    return (errors | owed) == 0;
  }

  /** For bytes whose high bit is clear. */
  private static long isZero(long bytes) {
    return HIGH_BITS - bytes;
  }

  private static boolean isAsciiBlock(byte[] text, int start) {
    long bytes = 0;
    for (int i = 0; i < BLOCK; i += Long.BYTES) {
      bytes |= Bytes.eightAt(text, start + i);
    }
    return (bytes & HIGH_BITS) == 0;
  }
}
