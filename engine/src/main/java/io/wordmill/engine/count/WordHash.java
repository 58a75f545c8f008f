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
    return high(wideOfShort(head, tail));
  }

  /** For words of at least 16 bytes. */
  static int ofLong(byte[] text, int start, int end) {
    return high(wideOfLong(text, start, end));
  }

  /** For a word of any length. The high bits are the best. */
  static long wide(byte[] text, int start, int end) {
    int length = end - start;
    return length <= ShortKey.MAX_LENGTH
        ? wideOfShort(ShortKey.head(text, start, length), ShortKey.tail(text, start, length))
        : wideOfLong(text, start, end);
  }

  static int high(long hash) {
    return (int) (hash >>> Integer.SIZE);
  }

  /** Uses the hash's high bits, because tables use the low ones. */
  static int shardOf(int hash, int shards) {
    return high(Integer.toUnsignedLong(hash) * shards);
  }

  /** A cheap hash of so many bits, which the compiler turns into SIMD in its caller's loop. */
  static int weak(long head, long tail, int bits) {
    return (int) (((head + tail * FIRST_KEY) * ODD_KEY) >>> (Long.SIZE - bits));
  }

  private static long wideOfShort(long head, long tail) {
    return finish(fold(head ^ FIRST_KEY, tail ^ SECOND_KEY));
  }

  private static long wideOfLong(byte[] text, int start, int end) {
    long hash = SECOND_KEY + (end - start) * ODD_KEY;
    int last = end - LongWord.WINDOW;
    int at = start - LongWord.WINDOW;
    do {
      at = LongWord.nextWindow(at, last);
      hash = mix(hash, text, at);
      at = LongWord.nextWindow(at, last);
      hash = mix(hash, text, at);
    } while (at < last);
    return finish(hash);
  }

  private static long mix(long hash, byte[] text, int at) {
    return fold(Bytes.getLong(text, at) ^ FIRST_KEY, Bytes.getLong(text, at + Long.BYTES) ^ hash);
  }

  private static long fold(long a, long b) {
    return (a * b) ^ Math.multiplyHigh(a, b);
  }

  /** One fold alone leaves patterns in serial numbers, which linear probing turns into clusters. */
  private static long finish(long hash) {
    return hash * ODD_KEY;
  }
}
