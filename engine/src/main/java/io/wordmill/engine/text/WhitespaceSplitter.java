package io.wordmill.engine.text;

import io.wordmill.engine.count.WordSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Splits UTF-8 text at space, tab, LF, CR and form feed, as {@code StringTokenizer} does.
 *
 * <p>Each 64 bytes become a mask with a bit per separator. A word starts or ends wherever a bit
 * differs from the one before it, so those positions, in order, are the bounds of the words.
 */
public final class WhitespaceSplitter {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = ONES << 7;
  private static final long LOW_BITS = 0x7f * ONES;

  /** Multiplying by this gathers the high bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private static final int BLOCK = 64;
  private static final int FULL = 2 * WordSink.BATCH_WORDS - BLOCK - 2;

  private final int[] bounds = new int[2 * WordSink.BATCH_WORDS + BLOCK];

  public static boolean isSeparator(byte value) {
    return value == ' ' || value == '\n' || value == '\t' || value == '\r' || value == '\f';
  }

  /** Gives the sink each word of a text that has {@link WordSink#PADDING} bytes after its end. */
  public void split(byte[] text, int start, int end, WordSink sink) {
    int size = 0;
    long separatorBefore = 1;
    for (int block = start; block <= end; block += BLOCK) {
      long separators = separators(text, block);
      if (end - block < BLOCK) {
        separators |= -1L << (end - block);
      }
      size = appendPositions(separators ^ ((separators << 1) | separatorBefore), block, size);
      separatorBefore = separators >>> (BLOCK - 1);
      if (size > FULL) {
        sink.addAll(text, bounds, size / 2);
        // An odd size means that a word has started and not yet ended.
        bounds[0] = bounds[size - 1];
        size &= 1;
      }
    }
    sink.addAll(text, bounds, size / 2);
  }

  private int appendPositions(long bits, int base, int size) {
    int end = size + Long.bitCount(bits);
    for (int i = size; i < end; i++) {
      bounds[i] = base + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
    }
    return end;
  }

  private static long separators(byte[] text, int block) {
    long mask = 0;
    for (int i = 0; i < BLOCK; i += Long.BYTES) {
      mask |= ((separatorBits((long) LONGS.get(text, block + i)) * GATHER) >>> 56) << i;
    }
    return mask;
  }

  /** Sets the high bit of each byte that is 32, or from 9 to 13 but not 11. No sum carries. */
  private static long separatorBits(long bytes) {
    long low = bytes & LOW_BITS;
    long notSpace = (low ^ (' ' * ONES)) + LOW_BITS;
    long notVerticalTab = (low ^ (11 * ONES)) + LOW_BITS;
    long control = (low + (0x80 - 9) * ONES) & ~(low + (0x80 - 14) * ONES);
    return (~notSpace | (control & notVerticalTab)) & ~bytes & HIGH_BITS;
  }
}
