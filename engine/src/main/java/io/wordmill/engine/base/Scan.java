package io.wordmill.engine.base;

/** Searches text eight bytes at a time. The text has padding after its limit. */
public final class Scan {
  public static final long ONES = 0x0101010101010101L;
  public static final long HIGH_BITS = ONES << 7;

  /** Multiplying by this gathers the high bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  /** So many groups of eight bytes cannot overflow a count of 16 bits. */
  private static final int MOST_COUNTED_GROUPS = 4096;

  private Scan() {}

  /** Sets the high bit of each ASCII byte that is in a range, and no other bit. */
  public static long between(long bytes, int first, int last) {
    return (bytes + (0x80 - first) * ONES) & ~(bytes + (0x7f - last) * ONES) & HIGH_BITS;
  }

  /** Sets the high bit of each byte that has this value, and no other bit. */
  public static long equalTo(long bytes, int value) {
    long differences = bytes ^ (value * ONES);
    return ~(((differences & ~HIGH_BITS) + ~HIGH_BITS) | differences) & HIGH_BITS;
  }

  /** Sets the high bit of each byte that is 32, or from 9 to 13 but not 11. No sum carries. */
  public static long whitespace(long bytes) {
    long low = bytes & ~HIGH_BITS;
    long notSpace = (low ^ (' ' * ONES)) + ~HIGH_BITS;
    long notVerticalTab = (low ^ (11 * ONES)) + ~HIGH_BITS;
    long control = (low + (0x80 - 9) * ONES) & ~(low + (0x80 - 14) * ONES);
    return (~notSpace | (control & notVerticalTab)) & ~bytes & HIGH_BITS;
  }

  /** Marks LF, CR and the two rare characters between them, which is the cheapest test. */
  public static long mayEndLine(long bytes) {
    return between(bytes & ~HIGH_BITS, '\n', '\r') & ~bytes;
  }

  /** Turns the high bits of eight bytes, which are all that is set, into the low eight bits. */
  public static long gather(long highBits) {
    return (highBits * GATHER) >>> 56;
  }

  /** A bit for each of up to 64 bytes that has this value, with the first one lowest. */
  public static long maskOf(byte[] text, int from, int length, byte value) {
    long mask = 0;
    for (int i = 0; i < length; i += Long.BYTES) {
      mask |= gather(equalTo(Bytes.getLong(text, from + i), value & 0xff)) << i;
    }
    return mask & (-1L >>> (Long.SIZE - length));
  }

  /** How many bytes have this value. */
  public static int count(byte[] text, int from, int limit, int value) {
    int count = 0;
    int at = from;
    while (limit - at >= Long.BYTES) {
      int groups = Math.min((limit - at) / Long.BYTES, MOST_COUNTED_GROUPS);
      count += countInGroups(text, at, groups, value);
      at += Long.BYTES * groups;
    }
    for (; at < limit; at++) {
      count += text[at] == (byte) value ? 1 : 0;
    }
    return count;
  }

  /** Keeps four counts of 16 bits in a long. The compiler turns this loop into SIMD. */
  private static int countInGroups(byte[] text, int from, int groups, int value) {
    long lanes = 0x0001000100010001L;
    long counts = 0;
    for (int group = 0; group < groups; group++) {
      long found = equalTo(Bytes.getLong(text, from + Long.BYTES * group), value);
      counts += ((found >>> 7) + (found >>> 15)) & (3 * lanes);
    }
    return (int) ((counts * lanes) >>> 48);
  }

  /** The first index of ESC or of a byte beyond ASCII, or {@code limit}. */
  public static int indexOfNonAsciiOrEscape(byte[] text, int from, int limit) {
    for (int i = from; i < limit; i += Long.BYTES) {
      long bytes = Bytes.getLong(text, i);
      long found = (bytes & HIGH_BITS) | firstZero(bytes ^ ('\033' * ONES));
      if (found != 0) {
        return Math.min(i + (Long.numberOfTrailingZeros(found) >>> 3), limit);
      }
    }
    return limit;
  }

  /** The first index of either byte, or {@code limit}. */
  public static int indexOfEither(byte[] text, int from, int limit, byte one, byte other) {
    long ones = (one & 0xff) * ONES;
    long others = (other & 0xff) * ONES;
    for (int i = from; i < limit; i += Long.BYTES) {
      long bytes = Bytes.getLong(text, i);
      long found = firstZero(bytes ^ ones) | firstZero(bytes ^ others);
      if (found != 0) {
        return Math.min(i + (Long.numberOfTrailingZeros(found) >>> 3), limit);
      }
    }
    return limit;
  }

  /** The first index of a whole, non-empty literal, or {@code limit}. */
  public static int indexOf(byte[] text, int from, int limit, byte[] literal) {
    int last = literal.length - 1;
    long firsts = (literal[0] & 0xff) * ONES;
    long lasts = (literal[last] & 0xff) * ONES;
    for (int i = from; i + last < limit; i += Long.BYTES) {
      long found =
          firstZero((Bytes.getLong(text, i) ^ firsts) | (Bytes.getLong(text, i + last) ^ lasts));
      for (; found != 0; found &= found - 1) {
        int index = i + (Long.numberOfTrailingZeros(found) >>> 3);
        if (index + last < limit && isAt(text, index, literal)) {
          return index;
        }
      }
    }
    return limit;
  }

  public static boolean isAt(byte[] text, int index, byte[] literal) {
    for (int i = 0; i < literal.length; i++) {
      if (text[index + i] != literal[i]) {
        return false;
      }
    }
    return true;
  }

  /** Sets the high bit of each zero byte. Bits above the lowest may also be set by a borrow. */
  private static long firstZero(long bytes) {
    return (bytes - ONES) & ~bytes & HIGH_BITS;
  }
}
