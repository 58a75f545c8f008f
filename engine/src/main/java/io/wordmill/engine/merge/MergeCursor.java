package io.wordmill.engine.merge;

import io.wordmill.engine.run.RunCursor;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Merges runs into distinct words with summed counts, through a tree of losers.
 *
 * <p>Each run's word has an offset-value code: where it first differs from the word that beat it,
 * and its byte there. Codes against the same word order as their words do, so most matches compare
 * two numbers, and a long shared prefix is never compared twice.
 */
public final class MergeCursor {
  private static final long EXHAUSTED = Long.MAX_VALUE;
  private static final int VALUE_BITS = 9;
  private static final int VALUE_MASK = (1 << VALUE_BITS) - 1;

  private final RunCursor[] runs;
  private final long[] codes;

  /** Node n has children 2n and 2n + 1, and run r is leaf {@code runs.length + r}. */
  private final int[] losers;

  private int winner;
  private byte[] word = new byte[256];
  private int length;
  private long count;

  MergeCursor(List<RunCursor> cursors) throws IOException {
    runs = cursors.toArray(new RunCursor[0]);
    losers = new int[runs.length];
    codes = new long[Math.max(1, runs.length)];
    Arrays.fill(codes, EXHAUSTED);
    for (int run = 0; run < runs.length; run++) {
      if (runs[run].first()) {
        codes[run] = code(runs[run], 0);
      }
    }
    winner = runs.length == 0 ? 0 : playAll(1);
  }

  public boolean next() throws IOException {
    if (codes[winner] == EXHAUSTED) {
      return false;
    }
    RunCursor run = runs[winner];
    int shared = offset(codes[winner]);
    length = run.length();
    if (length > word.length) {
      word = Arrays.copyOf(word, length + length / 8);
    }
    System.arraycopy(run.word(), shared, word, shared, length - shared);
    count = run.count();
    advanceWinner();
    // A word that ends where it should differ is the same word.
    while ((codes[winner] & VALUE_MASK) == 0) {
      count = sum(count, runs[winner].count());
      advanceWinner();
    }
    return true;
  }

  /** Valid until the next step. */
  public byte[] word() {
    return word;
  }

  public int length() {
    return length;
  }

  public long count() {
    return count;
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
    int best = winner;
    RunCursor run = runs[best];
    codes[best] = run.next() ? code(run, run.shared()) : EXHAUSTED;
    for (int node = (runs.length + best) >> 1; node > 0; node >>= 1) {
      int rival = losers[node];
      if (beats(rival, best)) {
        losers[node] = best;
        best = rival;
      }
    }
    winner = best;
  }

  private int playAll(int node) {
    if (node >= runs.length) {
      return node - runs.length;
    }
    int left = playAll(2 * node);
    int right = playAll(2 * node + 1);
    boolean leftWins = beats(left, right);
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  private boolean beats(int first, int second) {
    long code = codes[first];
    return code == codes[second]
        ? code != EXHAUSTED && breakTie(first, second)
        : code < codes[second];
  }

  /** Compares the bytes that the codes do not cover, and codes the loser against the winner. */
  private boolean breakTie(int first, int second) {
    RunCursor a = runs[first];
    RunCursor b = runs[second];
    int from = offset(codes[first]);
    int mismatch = Arrays.mismatch(a.word(), from, a.length(), b.word(), from, b.length());
    int offset = mismatch < 0 ? a.length() : from + mismatch;
    long firstCode = code(a, offset);
    long secondCode = code(b, offset);
    boolean firstWins = firstCode < secondCode;
    codes[firstWins ? second : first] = Math.max(firstCode, secondCode);
    return firstWins;
  }

  private static long code(RunCursor run, int offset) {
    int value = offset < run.length() ? Byte.toUnsignedInt(run.word()[offset]) + 1 : 0;
    return ((long) -offset << VALUE_BITS) | value;
  }

  private static int offset(long code) {
    return (int) -(code >> VALUE_BITS);
  }
}
