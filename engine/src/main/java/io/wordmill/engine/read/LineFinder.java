package io.wordmill.engine.read;

import io.wordmill.engine.base.BitPositions;
import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;

/**
 * Finds the same lines as {@link Records#LINES}, many at a time. One pass in SIMD costs less than a
 * search in each short line, whose end the processor guesses wrongly.
 */
public final class LineFinder {
  private static final int BLOCK = Long.SIZE;
  private static final int WINDOW = 4096;

  private final long[] groups = new long[WINDOW / Long.BYTES];
  private final long[] ownMarks = new long[WINDOW / BLOCK];
  private final int[] candidates = new int[WINDOW + BLOCK];
  private final int[] bounds = new int[2 * WINDOW];
  private int window;
  private int lineStart;
  private int limit;

  /** Starts on a part of a padded text. An empty part has no line. */
  public void start(int from, int to) {
    window = from & -BLOCK;
    lineStart = from;
    limit = to;
  }

  public boolean hasMore() {
    return lineStart < limit;
  }

  /** Finds the next lines, and returns how many. That may be none, inside a long line. */
  public int findMore(byte[] text) {
    int blocks = blocks();
    classify(text, blocks * Long.BYTES);
    joinGroups(blocks);
    return findMarked(text, ownMarks, 0);
  }

  /** The same, given a bit for each byte of the text that {@link Scan#mayEndLine} marks. */
  public int findMore(byte[] text, long[] marks) {
    return findMarked(text, marks, window / BLOCK);
  }

  /** Line {@code i} of the last {@link #findMore} is from index {@code 2 * i} up to the next. */
  public int[] bounds() {
    return bounds;
  }

  private int blocks() {
    return Math.ceilDiv(Math.min(WINDOW, limit - window), BLOCK);
  }

  private int findMarked(byte[] text, long[] marks, int firstBlock) {
    if (window >= limit) {
      bounds[0] = lineStart;
      bounds[1] = limit;
      lineStart = limit;
      return 1;
    }
    int found = listCandidates(marks, firstBlock, blocks());
    while (found > 0 && candidates[found - 1] >= limit) {
      found--;
    }
    window += WINDOW;
    return listLines(text, found);
  }

  private void classify(byte[] text, int count) {
    long[] bits = groups;
    int from = window;
    for (int group = 0; group < count; group++) {
      bits[group] = Scan.gather(Scan.mayEndLine(Bytes.getLong(text, from + Long.BYTES * group)));
    }
  }

  private void joinGroups(int blocks) {
    for (int block = 0; block < blocks; block++) {
      ownMarks[block] = BitPositions.maskOfBlock(groups, block);
    }
  }

  private int listCandidates(long[] marks, int firstBlock, int blocks) {
    int[] positions = candidates;
    int from = window;
    int found = 0;
    for (int block = 0; block < blocks; block++) {
      long mask = marks[firstBlock + block];
      int base = from + BLOCK * block;
      long rest = BitPositions.writeFour(mask, base, positions, found);
      for (int at = found + 4; rest != 0; at += 4) {
        rest = BitPositions.writeFour(rest, base, positions, at);
      }
      found += Long.bitCount(mask);
    }
    return found;
  }

  private int listLines(byte[] text, int found) {
    int start = lineStart;
    int size = 0;
    for (int i = 0; i < found; i++) {
      int end = candidates[i];
      // The LF of a CRLF lies before the next line's start.
      if (end >= start && (text[end] == '\n' || text[end] == '\r')) {
        bounds[size] = start;
        bounds[size + 1] = end;
        size += 2;
        start = Records.LINES.next(text, end);
      }
    }
    lineStart = start;
    return size / 2;
  }
}
