package io.wordmill.mapreduce.shuffle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The encoding of a key's values. An item is a length, a serialized value, and one byte that says
 * how many times in a row the value occurs. So the ones of a word count take almost no room.
 *
 * <p>A length below 128 is one byte. Any other is four, with the top bit set.
 */
public final class Values {
  public static final int MAX_REPEATS = 255;

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private Values() {}

  public static int itemSize(int valueLength) {
    return lengthSize(valueLength) + valueLength + 1;
  }

  /** Writes an item for a single value, and returns its end. */
  public static int writeItem(byte[] to, int at, byte[] from, int start, int length) {
    int value = writeLength(to, at, length);
    System.arraycopy(from, start, to, value, length);
    to[value + length] = 1;
    return value + length + 1;
  }

  public static int lengthSize(int length) {
    return length <= Byte.MAX_VALUE ? 1 : Integer.BYTES;
  }

  public static int readLength(byte[] bytes, int at) {
    int first = bytes[at];
    return first >= 0 ? first : (int) INT.get(bytes, at) & Integer.MAX_VALUE;
  }

  /** Returns the position after the length. */
  static int writeLength(byte[] bytes, int at, int length) {
    if (length <= Byte.MAX_VALUE) {
      bytes[at] = (byte) length;
    } else {
      INT.set(bytes, at, length | Integer.MIN_VALUE);
    }
    return at + lengthSize(length);
  }
}
