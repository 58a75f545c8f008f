package io.wordmill.engine.records;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.Chunk;

/**
 * A bit for each byte of a chunk that is whitespace, and one for each that may end a line. One pass
 * in SIMD makes both, which costs less than a search in each short line.
 */
final class SpaceMap {
  private static final int BLOCK = Long.SIZE;
  private static final int WINDOW_BLOCKS = 64;

  private static final int CHUNK_BLOCKS = Chunk.BYTES / BLOCK;
  private static final long LOW_NIBBLES = 0x0f * Scan.ONES;
  private static final long LOW_HALF = 0xffffffffL;

  private final long[] groups = new long[WINDOW_BLOCKS * Long.BYTES];
  private long[] spaces = {};
  private long[] lineEnds = {};

  void classify(byte[] text, int end) {
    int blocks = end / BLOCK + 1;
    // The arrays also shrink again after a long line.
    if (spaces.length <= blocks || spaces.length > 4 * Math.max(blocks, CHUNK_BLOCKS)) {
      spaces = new long[blocks + CHUNK_BLOCKS];
      lineEnds = new long[blocks + CHUNK_BLOCKS];
    }
    for (int first = 0; first < blocks; first += WINDOW_BLOCKS) {
      int count = Math.min(WINDOW_BLOCKS, blocks - first);
      mark(text, first * BLOCK, count * Long.BYTES);
      pack(first, count);
    }
  }

  long[] lineEnds() {
    return lineEnds;
  }

  /** The whitespace in the 64 bytes from a position on. */
  long spaces(int from) {
    int block = from >>> 6;
    // In two steps, because a shift by 64 would shift by nothing.
    return (spaces[block + 1] << 1 << ~from) | (spaces[block] >>> from);
  }

  /** The same, but bytes from {@code end} on count as whitespace. */
  long spaces(int from, int end) {
    long isShort = ((long) end - from - BLOCK) >> 63;
    return spaces(from) | ((-1L << (end - from)) & isShort);
  }

  /**
   * Packs the marks of bytes 0 to 3 into byte 0, and those of bytes 4 to 7 into byte 4: whitespace
   * in the low nibble, and line ends in the high one. So the two kinds share most of the work.
   */
  private void mark(byte[] text, int from, int count) {
    long[] marks = groups;
    for (int group = 0; group < count; group++) {
      long bytes = Bytes.getLong(text, from + Long.BYTES * group);
      long ones = (Scan.whitespace(bytes) >>> 7) | (Scan.mayEndLine(bytes) >>> 3);
      long pairs = ones | (ones >>> 7);
      marks[group] = (pairs | (pairs >>> 14)) & 0xff_0000_00ffL;
    }
  }

  private void pack(int first, int count) {
    for (int block = 0; block < count; block++) {
      long front = joinFourGroups(Long.BYTES * block);
      long back = joinFourGroups(Long.BYTES * block + 4);
      long firstFours = (front & LOW_HALF) | (back << Integer.SIZE);
      long secondFours = (front >>> Integer.SIZE) | (back & ~LOW_HALF);
      // Swaps the line ends of bytes 0 to 3 with the whitespace of bytes 4 to 7.
      long swap = ((firstFours >>> 4) ^ secondFours) & LOW_NIBBLES;
      spaces[first + block] = firstFours ^ (swap << 4);
      lineEnds[first + block] = secondFours ^ swap;
    }
  }

  private long joinFourGroups(int at) {
    return groups[at] | (groups[at + 1] << 8) | (groups[at + 2] << 16) | (groups[at + 3] << 24);
  }
}
