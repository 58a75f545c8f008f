package io.wordmill.engine.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.LineFinder;
import org.jspecify.annotations.Nullable;

/** Finds a numbered column in a record of text, as awk does, and reads no further. */
final class Columns {
  /** In place of a column's bounds. */
  static final long MISSING = -1;

  private static final int BLOCK = Long.SIZE;

  private final SpaceMap map = new SpaceMap();
  private final byte @Nullable [] separator;

  /** With no separator, runs of whitespace divide the columns. */
  Columns(@Nullable String separator) {
    this.separator = separator == null ? null : separator.getBytes(UTF_8);
  }

  static int start(long bounds) {
    return (int) (bounds >> Integer.SIZE);
  }

  static int end(long bounds) {
    return (int) bounds;
  }

  static long bounds(int start, int end) {
    return ((long) start << Integer.SIZE) | end;
  }

  /** Prepares for the records of a chunk. */
  void index(byte[] text, int end) {
    if (separator == null) {
      map.classify(text, end);
    }
  }

  /** Finds the next lines of the chunk, with what {@link #index} has found out. */
  int findLines(LineFinder lines, byte[] text) {
    return separator == null ? lines.findMore(text, map.lineEnds()) : lines.findMore(text);
  }

  /**
   * Replaces the bounds of lines by those of a column between whitespace, and says how many lines
   * have it.
   */
  int narrow(int[] bounds, int lines, int number) {
    int near = number <= BLOCK / 2 ? narrowWhileInFirstBlock(bounds, lines, number) : 0;
    return near == lines ? lines : narrowRest(bounds, near, lines, number);
  }

  /** Returns the column's bounds in one long, or {@link #MISSING}. Numbers start at 1. */
  long find(byte[] text, int start, int end, int number) {
    return separator == null
        ? findBetweenSpaces(start, end, number)
        : findBetween(separator, text, start, end, number);
  }

  /** Every call in this loop is inlined, so its values stay in registers. */
  private int narrowWhileInFirstBlock(int[] bounds, int lines, int number) {
    for (int line = 0; line < lines; line++) {
      int start = bounds[2 * line];
      long changes = changes(map.spaces(start), 1);
      int end = indexOfBit(changes, 2 * number);
      if (end == BLOCK || start + end > bounds[2 * line + 1]) {
        return line;
      }
      bounds[2 * line] = start + indexOfBit(changes, 2 * number - 1);
      bounds[2 * line + 1] = start + end;
    }
    return lines;
  }

  private int narrowRest(int[] bounds, int first, int lines, int number) {
    int tokens = first;
    for (int line = first; line < lines; line++) {
      long token = findBetweenSpaces(bounds[2 * line], bounds[2 * line + 1], number);
      bounds[2 * tokens] = start(token);
      bounds[2 * tokens + 1] = end(token);
      tokens += token == MISSING ? 0 : 1;
    }
    return tokens;
  }

  private static long findBetween(byte[] literal, byte[] text, int start, int end, int number) {
    int from = start;
    for (int column = 1; column < number && from <= end; column++) {
      from = Scan.indexOf(text, from, end, literal) + literal.length;
    }
    return from > end || start == end
        ? MISSING
        : bounds(from, Scan.indexOf(text, from, end, literal));
  }

  /** Column N starts and ends at changes 2N - 1 and 2N between whitespace and other bytes. */
  private long findBetweenSpaces(int start, int end, int number) {
    long changes = changes(map.spaces(start, end), 1);
    return 2 * number <= Long.bitCount(changes)
        ? bounds(
            start + indexOfBit(changes, 2 * number - 1), start + indexOfBit(changes, 2 * number))
        : findPastFirstBlock(start, end, number);
  }

  private long findPastFirstBlock(int start, int end, int number) {
    int nth = 2 * number;
    int lastChange = start;
    long spaceBefore = 1;
    for (int block = start; block <= end; block += BLOCK) {
      long spaces = map.spaces(block, end);
      long changes = changes(spaces, spaceBefore);
      int count = Long.bitCount(changes);
      if (nth <= count) {
        int from = nth == 1 ? lastChange : block + indexOfBit(changes, nth - 1);
        return bounds(from, block + indexOfBit(changes, nth));
      }
      lastChange = count == 0 ? lastChange : block + indexOfBit(changes, count);
      nth -= count;
      spaceBefore = spaces >>> (BLOCK - 1);
    }
    return MISSING;
  }

  private static long changes(long spaces, long spaceBefore) {
    return spaces ^ ((spaces << 1) | spaceBefore);
  }

  /** Where the nth set bit is, counting from 1. */
  private static int indexOfBit(long bits, int nth) {
    return Long.numberOfTrailingZeros(Long.expand(1L << (nth - 1), bits));
  }
}
