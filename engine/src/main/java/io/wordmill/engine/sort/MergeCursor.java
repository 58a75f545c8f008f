package io.wordmill.engine.sort;

import io.wordmill.engine.base.Bytes;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Merges segments into distinct words with summed counts, through a tree of losers.
 *
 * <p>Words are seen as columns of four bytes. Each has an offset-value code: the first column in
 * which it differs from the word that beat it, and what it has there. Codes against the same word
 * order as their words do, so most matches compare two numbers, without a branch, and a long shared
 * prefix is never compared twice.
 */
public final class MergeCursor implements WordCursor {
  private static final int COLUMN = BlockEncoder.SHARED_UNIT;

  /** A value is a column's bytes, and below them how many of these the word has. */
  private static final int FILL_BITS = 3;

  private static final int VALUE_BITS = Byte.SIZE * COLUMN + FILL_BITS;

  // Beyond every real code, yet near enough for the difference of two codes not to overflow.
  private static final long SAME_WORD = Long.MIN_VALUE / 2;
  private static final long EXHAUSTED = Long.MAX_VALUE / 2;

  private final SegmentCursor[] segments;

  /** Node n has children 2n and 2n + 1, and segment r is leaf {@code segments.length + r}. */
  private final int[] losers;

  private final long[] loserCodes;
  private int winner;
  private long winnerCode = EXHAUSTED;

  private byte[] word = new byte[256];
  private int length;
  private int shared;
  private long count;

  MergeCursor(List<SegmentCursor> cursors) throws IOException {
    segments = cursors.toArray(new SegmentCursor[0]);
    losers = new int[segments.length];
    loserCodes = new long[segments.length];
    if (segments.length > 0) {
      playAll(1);
    }
  }

  @Override
  public boolean next() throws IOException {
    if (winnerCode == EXHAUSTED) {
      return false;
    }
    SegmentCursor segment = segments[winner];
    shared = offset(winnerCode);
    length = segment.length();
    if (length + Bytes.OVERRUN > word.length) {
      word = Arrays.copyOf(word, length + length / 8 + Bytes.OVERRUN);
    }
    Bytes.copy(segment.word(), shared, word, shared, length - shared);
    count = 0;
    do {
      count = sum(count, segments[winner].count());
      advanceWinner();
    } while (winnerCode == SAME_WORD);
    return true;
  }

  @Override
  public byte[] word() {
    return word;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public void encodeTo(BlockEncoder encoder) throws IOException {
    encoder.add(word, 0, length, shared, count);
  }

  /** Adds two counts of one word. Only a Mapper's own amounts can be large enough to fail. */
  public static long sum(long count, long amount) {
    try {
      return Math.addExact(count, amount);
    } catch (ArithmeticException e) {
      throw new JobException(
          Reason.LimitExceeded, "a word's count is past the limit of 64 bits", e);
    }
  }

  private void advanceWinner() throws IOException {
    SegmentCursor segment = segments[winner];
    winnerCode = segment.next() ? code(segment, segment.shared()) : EXHAUSTED;
    for (int node = (segments.length + winner) >> 1; node > 0; node >>= 1) {
      play(node);
    }
  }

  /** Fills a subtree, and leaves its best as the winner. */
  private void playAll(int node) throws IOException {
    if (node >= segments.length) {
      winner = node - segments.length;
      winnerCode = segments[winner].first() ? code(segments[winner], 0) : EXHAUSTED;
      return;
    }
    playAll(2 * node);
    losers[node] = winner;
    loserCodes[node] = winnerCode;
    playAll(2 * node + 1);
    play(node);
  }

  /**
   * The winner so far meets the segment that waits at a node, and the worse of them stays there.
   */
  private void play(int node) {
    long rivalCode = loserCodes[node];
    if (rivalCode == winnerCode) {
      breakTie(node);
      return;
    }
    long rivalWins = (rivalCode - winnerCode) >> 63;
    long codeSwap = (rivalCode ^ winnerCode) & rivalWins;
    int segmentSwap = (losers[node] ^ winner) & (int) rivalWins;
    loserCodes[node] = rivalCode ^ codeSwap;
    losers[node] ^= segmentSwap;
    winnerCode ^= codeSwap;
    winner ^= segmentSwap;
  }

  /** Compares the bytes that the codes do not cover, and codes the loser against the winner. */
  private void breakTie(int node) {
    if (winnerCode == EXHAUSTED || winnerCode == SAME_WORD) {
      return;
    }
    int rival = losers[node];
    SegmentCursor ours = segments[winner];
    SegmentCursor theirs = segments[rival];
    int from = offset(winnerCode);
    int same =
        from
            + Bytes.commonPrefix(
                ours.word(),
                from,
                theirs.word(),
                from,
                Math.min(ours.length(), theirs.length()) - from);
    long ourCode = code(ours, same);
    long theirCode = code(theirs, same);
    loserCodes[node] = ourCode == theirCode ? SAME_WORD : Math.max(ourCode, theirCode);
    if (theirCode < ourCode) {
      losers[node] = winner;
      winner = rival;
    }
  }

  private static long code(SegmentCursor segment, int sharedBytes) {
    int offset = sharedBytes & -COLUMN;
    int fill = Math.min(segment.length() - offset, COLUMN);
    long value = (Bytes.sortKey(segment.word(), offset, fill) >>> (Long.SIZE - VALUE_BITS)) | fill;
    return ((long) (-offset / COLUMN) << VALUE_BITS) | value;
  }

  private static int offset(long code) {
    return (int) -(code >> VALUE_BITS) * COLUMN;
  }
}
