package io.wordmill.engine.input;

/**
 * Checks and reads UTF-8. In a check, blocks of ASCII are skipped, and the rest goes through an
 * automaton without branches: a state is a shift, which picks the next state out of the 64-bit row
 * of a byte.
 */
public final class Utf8 {
  private static final int STATE_BITS = 6;
  private static final int STATE_MASK = (1 << STATE_BITS) - 1;

  // State 0 is the failure, which every transition that is not listed leads to.
  private static final int COMPLETE = STATE_BITS;
  private static final int ONE_MORE = 2 * STATE_BITS;
  private static final int TWO_MORE = 3 * STATE_BITS;
  private static final int THREE_MORE = 4 * STATE_BITS;
  private static final int AFTER_E0 = 5 * STATE_BITS;
  private static final int AFTER_ED = 6 * STATE_BITS;
  private static final int AFTER_F0 = 7 * STATE_BITS;
  private static final int AFTER_F4 = 8 * STATE_BITS;

  private static final int BLOCK = 32;
  private static final long[] ROWS = new long[256];

  static {
    allow(COMPLETE, 0x00, 0x7f, COMPLETE);
    allow(COMPLETE, 0xc2, 0xdf, ONE_MORE);
    allow(COMPLETE, 0xe0, 0xe0, AFTER_E0);
    allow(COMPLETE, 0xe1, 0xec, TWO_MORE);
    allow(COMPLETE, 0xed, 0xed, AFTER_ED);
    allow(COMPLETE, 0xee, 0xef, TWO_MORE);
    allow(COMPLETE, 0xf0, 0xf0, AFTER_F0);
    allow(COMPLETE, 0xf1, 0xf3, THREE_MORE);
    allow(COMPLETE, 0xf4, 0xf4, AFTER_F4);
    allow(ONE_MORE, 0x80, 0xbf, COMPLETE);
    allow(TWO_MORE, 0x80, 0xbf, ONE_MORE);
    allow(THREE_MORE, 0x80, 0xbf, TWO_MORE);
    allow(AFTER_E0, 0xa0, 0xbf, ONE_MORE);
    allow(AFTER_ED, 0x80, 0x9f, ONE_MORE);
    allow(AFTER_F0, 0x90, 0xbf, TWO_MORE);
    allow(AFTER_F4, 0x80, 0x8f, TWO_MORE);
  }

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

  static boolean isValid(byte[] text, int start, int end) {
    int state = COMPLETE;
    int i = start;
    for (; i + BLOCK <= end; i += BLOCK) {
      if (state != COMPLETE || !isAsciiBlock(text, i)) {
        state = advance(state, text, i, i + BLOCK);
      }
    }
    return advance(state, text, i, end) == COMPLETE;
  }

  private static boolean isAsciiBlock(byte[] text, int at) {
    long bytes =
        Bytes.eightAt(text, at)
            | Bytes.eightAt(text, at + 8)
            | Bytes.eightAt(text, at + 16)
            | Bytes.eightAt(text, at + 24);
    return (bytes & Bytes.HIGH_BITS) == 0;
  }

  private static int advance(int state, byte[] text, int start, int end) {
    for (int i = start; i < end; i++) {
      // A shift reads only the low six bits of the state, so masking can wait.
      state = (int) (ROWS[text[i] & 0xff] >>> state);
    }
    return state & STATE_MASK;
  }

  private static void allow(int state, int first, int last, long next) {
    for (int value = first; value <= last; value++) {
      ROWS[value] |= next << state;
    }
  }
}
