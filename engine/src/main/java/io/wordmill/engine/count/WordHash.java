package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import java.util.SplittableRandom;

/** The tables' hash: folded multiplies, keyed anew in each process so no input can aim at it. */
final class WordHash {
  private static final SplittableRandom RANDOM = new SplittableRandom();
  private static final long FIRST_KEY = RANDOM.nextLong();
  private static final long SECOND_KEY = RANDOM.nextLong();
  private static final long ODD_KEY = RANDOM.nextLong() | 1;

  /** Moves the low nibbles of bytes, where digits differ, onto the high nibbles of others. */
  private static final int DIGIT_SHIFT = 28;

  private WordHash() {}

  static int ofShort(long head, long tail) {
    return high(wideOfShort(head, tail));
  }

  /** For words of at least 16 bytes. */
  static int ofLong(byte[] text, long span) {
    return high(wideOfLong(text, LongWord.start(span), LongWord.length(span)));
  }

  /** For a word of any length. The high bits are the best. */
  static long wide(byte[] text, int start, int end) {
    int length = end - start;
    return length <= ShortKey.MAX_LENGTH
        ? wideOfShort(ShortKey.head(text, start, length), ShortKey.tail(text, start, length))
        : wideOfLong(text, start, length);
  }

  static int high(long hash) {
    return (int) (hash >>> Integer.SIZE);
  }

  /** Uses the hash's high bits, because tables use the low ones. */
  static int shardOf(int hash, int shards) {
    return high(Integer.toUnsignedLong(hash) * shards);
  }

  /** A cheap hash of so many bits, which the compiler can turn into SIMD in its caller's loop. */
  static int weak(long head, long tail, int bits) {
    return (int) (((head + tail * FIRST_KEY) * ODD_KEY) >>> (Long.SIZE - bits));
  }

  /** The same for the four parts of a {@link WideKey}. */
  static int weak(long first, long second, long third, long last, int bits) {
    return weak(
        first + Long.rotateLeft(third, DIGIT_SHIFT),
        second + Long.rotateLeft(last, DIGIT_SHIFT),
        bits);
  }

  private static long wideOfShort(long head, long tail) {
    return finish(fold(head ^ FIRST_KEY, tail ^ SECOND_KEY));
  }

  private static long wideOfLong(byte[] text, int start, int length) {
    long hash = SECOND_KEY + length * ODD_KEY;
    if (length < LongWord.STEP) {
      int last = start + length - LongWord.HALF_STEP;
      return finish(mixHalfStep(mixHalfStep(hash, text, start), text, last));
    }
    // The last step overlaps the one before it, so that none reaches past the word.
    int last = start + length - LongWord.STEP;
    hash = mixStep(mixStep(hash, text, start), text, last);
    return finish(length <= 2 * LongWord.STEP ? hash : mixMiddle(hash, text, start, last));
  }

  private static long mixMiddle(long ends, byte[] text, int start, int last) {
    long hash = ends;
    for (int at = start + LongWord.STEP; at < last; at += LongWord.STEP) {
      hash = mixStep(hash, text, at);
    }
    return hash;
  }

  /** With its outer longs read first, the inner ones need no bounds check. */
  private static long mixStep(long hash, byte[] text, int at) {
    long first = Bytes.getLong(text, at);
    long fourth = Bytes.getLong(text, at + 3 * Long.BYTES);
    long half = mix(hash, first, Bytes.getLong(text, at + Long.BYTES));
    return mix(half, fourth, Bytes.getLong(text, at + 2 * Long.BYTES));
  }

  private static long mixHalfStep(long hash, byte[] text, int at) {
    return mix(hash, Bytes.getLong(text, at), Bytes.getLong(text, at + Long.BYTES));
  }

  private static long mix(long hash, long one, long other) {
    return fold(one ^ FIRST_KEY, other ^ hash);
  }

  private static long fold(long a, long b) {
    return (a * b) ^ Math.multiplyHigh(a, b);
  }

  /** One fold alone leaves patterns in serial numbers, which linear probing turns into clusters. */
  private static long finish(long hash) {
    return hash * ODD_KEY;
  }
}
