package io.wordmill.mapreduce.sort;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Hashing and comparing for keys and values, which are mostly too short for the library's loops.
 * Every array must go on for eight bytes after the range.
 */
final class ShortBytes {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Random, so that no input can be made to collide. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private ShortBytes() {}

  static int hash(byte[] bytes, int start, int length, int salt) {
    long hash = SEED + salt;
    int at = 0;
    for (; length - at >= Long.BYTES; at += Long.BYTES) {
      hash = mix(hash ^ (long) LONG.get(bytes, start + at));
    }
    long tail = (long) LONG.get(bytes, start + at) & lowBytes(length - at);
    return (int) mix(mix(hash ^ tail) + length);
  }

  static boolean equal(byte[] a, int aStart, byte[] b, int bStart, int length) {
    int at = 0;
    for (; length - at >= Long.BYTES; at += Long.BYTES) {
      if ((long) LONG.get(a, aStart + at) != (long) LONG.get(b, bStart + at)) {
        return false;
      }
    }
    long difference = (long) LONG.get(a, aStart + at) ^ (long) LONG.get(b, bStart + at);
    return (difference & lowBytes(length - at)) == 0;
  }

  /** A mask for fewer than eight bytes. */
  private static long lowBytes(int count) {
    return (1L << (count * Byte.SIZE)) - 1;
  }

  /** Folds the two halves of a 128-bit product. */
  private static long mix(long value) {
    return Math.multiplyHigh(value, GOLDEN_RATIO) ^ (value * GOLDEN_RATIO);
  }
}
