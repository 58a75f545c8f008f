package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import java.util.SplittableRandom;

/** The tables' hash: folded multiplies, keyed anew in each process so no input can aim at it. */
final class WordHash {
  private static final SplittableRandom RANDOM = new SplittableRandom();
  private static final long FIRST_KEY = RANDOM.nextLong();
  private static final long SECOND_KEY = RANDOM.nextLong();
  private static final long ODD_KEY = RANDOM.nextLong() | 1;

  private WordHash() {}

  static int ofShort(long head, long tail) {
    return finish(fold(head ^ FIRST_KEY, tail ^ SECOND_KEY));
  }

  /** A cheap hash of so many bits, which the compiler turns into SIMD in its caller's loop. */
  static int weak(long head, long tail, int bits) {
    return (int) (((head + tail * FIRST_KEY) * ODD_KEY) >>> (Long.SIZE - bits));
  }

  /** For words of at least 16 bytes. The last step overlaps the one before it. */
  static int ofLong(byte[] text, int start, int end) {
    long hash = SECOND_KEY + (end - start) * ODD_KEY;
    int last = end - 16;
    int at = start;
    do {
      hash = fold(Bytes.getLong(text, at) ^ FIRST_KEY, Bytes.getLong(text, at + 8) ^ hash);
      at += 16;
    } while (at < last);
    return finish(
        fold(Bytes.getLong(text, last) ^ FIRST_KEY, Bytes.getLong(text, last + 8) ^ hash));
  }

  private static long fold(long a, long b) {
    return (a * b) ^ Math.multiplyHigh(a, b);
  }

  /** One fold alone leaves patterns in serial numbers, which linear probing turns into clusters. */
  private static int finish(long hash) {
    return (int) ((hash * ODD_KEY) >>> 32);
  }
}
