package io.wordmill.engine.records;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.Chunk;

/**
 * A bit for each byte of a chunk that is whitespace, and one for each that ends a line. One pass in
 * SIMD makes it, which costs less than a search in each short line.
 */
final class SpaceMap {
  private static final int BLOCK = Long.SIZE;
  private static final int WINDOW_BLOCKS = 64;

  /** For each eight bytes: bits for whitespace in the low half, and for line ends in the high. */
  private final long[] groups = new long[WINDOW_BLOCKS * Long.BYTES];

  private long[] spaces = {};
  private long[] lineEnds = {};

  void classify(byte[] text, int end) {
    int blocks = end / BLOCK + 1;
    // The arrays also shrink again after a long line.
    if (spaces.length <= blocks || spaces.length > 4 * Math.max(blocks, Chunk.BYTES / BLOCK)) {
      spaces = new long[2 * blocks];
      lineEnds = new long[2 * blocks];
    }
    for (int first = 0; first < blocks; first += WINDOW_BLOCKS) {
      int count = Math.min(WINDOW_BLOCKS, blocks - first);
      classifyGroups(text, first * BLOCK, count * Long.BYTES);
      pack(first, count);
    }
    // This ends every search.
    lineEnds[blocks - 1] |= -1L << end;
  }

  /** The first LF or CR from a position on, or the end of the text. */
  int lineEnd(int from) {
    int block = from / BLOCK;
    long bits = lineEnds[block] & (-1L << from);
    while (bits == 0) {
      bits = lineEnds[++block];
    }
    return block * BLOCK + Long.numberOfTrailingZeros(bits);
  }

  /**
   * The bits for the 64 bytes from a position on. Those from {@code end} on count as whitespace.
   */
  long spaces(int from, int end) {
    int block = from / BLOCK;
    // In two steps, because a shift by 64 would shift by nothing.
    long bits = (spaces[block] >>> from) | (spaces[block + 1] << 1 << ~from);
    return end - from < BLOCK ? bits | (-1L << (end - from)) : bits;
  }

  /** The compiler turns this loop into SIMD. */
  private void classifyGroups(byte[] text, int start, int count) {
    long[] bits = groups;
    for (int group = 0; group < count; group++) {
      long bytes = Bytes.getLong(text, start + Long.BYTES * group);
      bits[group] = Scan.gather(Scan.whitespace(bytes));
    }
    for (int group = 0; group < count; group++) {
      long bytes = Bytes.getLong(text, start + Long.BYTES * group);
      bits[group] |=
          Scan.gather(Scan.equalTo(bytes, '\n') | Scan.equalTo(bytes, '\r')) << Integer.SIZE;
    }
  }

  private void pack(int first, int count) {
    for (int block = 0; block < count; block++) {
      long low = fourGroups(Long.BYTES * block);
      long high = fourGroups(Long.BYTES * block + 4);
      spaces[first + block] = Integer.toUnsignedLong((int) low) | (high << Integer.SIZE);
      lineEnds[first + block] = (low >>> Integer.SIZE) | (high >>> Integer.SIZE << Integer.SIZE);
    }
  }

  private long fourGroups(int at) {
    return groups[at] | (groups[at + 1] << 8) | (groups[at + 2] << 16) | (groups[at + 3] << 24);
  }
}
