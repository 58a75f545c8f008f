package io.wordmill.formats.csv;

import static io.wordmill.engine.base.Scan.equalTo;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import java.util.Arrays;

/**
 * Finds the cells of one row in padded text. A row ends at LF, CRLF or CR. A quote is special only
 * at the start of a cell, so {@code 5" disk} is read as it is.
 */
final class RowParser {
  /** The row may go on past the limit. */
  static final int NEEDS_MORE = -1;

  /** The text ends inside quotes. */
  static final int OPEN_QUOTE = -2;

  private static final byte QUOTE = '"';

  private final byte[] separator;
  private final boolean skipsSpaces;
  private final int mostKept;
  private int[] starts = new int[8];
  private int[] ends = new int[8];
  private boolean[] hasQuotes = new boolean[8];

  private int cells;
  private int filledCells;
  private int quotedCells;
  private int lines;
  private boolean hasTextAfterQuote;
  private boolean hasSpacedCell;
  private boolean hasTightCell;
  private boolean isEnded;
  private boolean cellHasQuotes;

  /**
   * Keeps the bounds of the first {@code mostKept} cells of a row, and only counts the rest.
   *
   * @param skipsSpaces whether the spaces after a separator belong to it
   */
  RowParser(String separator, boolean skipsSpaces, int mostKept) {
    this.skipsSpaces = skipsSpaces && !separator.startsWith(" ");
    this.separator = separator.getBytes(UTF_8);
    this.mostKept = mostKept;
  }

  /**
   * Returns where the next row starts, {@link #NEEDS_MORE} or {@link #OPEN_QUOTE}.
   *
   * @param isLast whether the file ends at the limit
   */
  int parse(byte[] text, int from, int limit, boolean isLast) {
    cells = 0;
    filledCells = 0;
    quotedCells = 0;
    lines = 1;
    hasTextAfterQuote = false;
    hasSpacedCell = false;
    hasTightCell = false;
    for (int start = from; ; ) {
      int end;
      if (start < limit && text[start] == QUOTE) {
        int closing = closingQuote(text, start + 1, limit);
        if (closing == limit) {
          return isLast ? OPEN_QUOTE : NEEDS_MORE;
        }
        end = cellEnd(text, closing + 1, limit);
        for (int i = closing + 1; i < end; i++) {
          hasTextAfterQuote |= text[i] != ' ';
        }
        quotedCells++;
        addCell(start + 1, closing, cellHasQuotes);
      } else {
        end = cellEnd(text, start, limit);
        addCell(start, end, false);
      }
      // One more byte shows whether a CR is half of a CRLF.
      if (end + 1 >= limit && !isLast) {
        return NEEDS_MORE;
      }
      isEnded = end < limit;
      if (!isEnded || text[end] == '\n') {
        return Math.min(end + 1, limit);
      }
      if (text[end] == '\r') {
        return end + 1 < limit && text[end + 1] == '\n' ? end + 2 : end + 1;
      }
      start =
          skipsSpaces ? afterSpaces(text, end + separator.length, limit) : end + separator.length;
    }
  }

  int cells() {
    return cells;
  }

  /** The number of cells up to the last one that is not empty. */
  int filledCells() {
    return filledCells;
  }

  int quotedCells() {
    return quotedCells;
  }

  int lines() {
    return lines;
  }

  boolean hasTextAfterQuote() {
    return hasTextAfterQuote;
  }

  /** Whether spaces were skipped, and came before every unquoted cell but the first. */
  boolean isSpaced() {
    return hasSpacedCell && !hasTightCell;
  }

  /** Whether the row has a line end. */
  boolean isEnded() {
    return isEnded;
  }

  int start(int cell) {
    return starts[cell];
  }

  /** Turns the cell's doubled quotes into single ones, in place, and returns its end. */
  int unescape(byte[] text, int cell) {
    if (hasQuotes[cell]) {
      int limit = ends[cell];
      int end = Scan.indexOfEither(text, starts[cell], limit, QUOTE, QUOTE);
      for (int from = end + 1; from < limit; ) {
        int next = Scan.indexOfEither(text, from + 1, limit, QUOTE, QUOTE);
        System.arraycopy(text, from, text, end, next - from);
        end += next - from;
        from = next + 1;
      }
      ends[cell] = end;
      hasQuotes[cell] = false;
    }
    return ends[cell];
  }

  /** Leaves the text as it is. */
  String cell(byte[] text, int cell) {
    String raw = new String(text, starts[cell], ends[cell] - starts[cell], UTF_8);
    return hasQuotes[cell] ? raw.replace("\"\"", "\"") : raw;
  }

  private void addCell(int start, int end, boolean isEscaped) {
    if (cells < mostKept) {
      if (cells == starts.length) {
        starts = Arrays.copyOf(starts, 2 * cells);
        ends = Arrays.copyOf(ends, 2 * cells);
        hasQuotes = Arrays.copyOf(hasQuotes, 2 * cells);
      }
      starts[cells] = start;
      ends[cells] = end;
      hasQuotes[cells] = isEscaped;
    }
    cells++;
    filledCells = end > start ? cells : filledCells;
  }

  private int afterSpaces(byte[] text, int from, int limit) {
    int at = from;
    while (at < limit && text[at] == ' ') {
      at++;
    }
    hasSpacedCell |= at > from;
    hasTightCell |= at == from && at < limit && text[at] != QUOTE;
    return at;
  }

  /** The first quote that is not doubled, or the limit. */
  private int closingQuote(byte[] text, int from, int limit) {
    cellHasQuotes = false;
    int quote = nextQuote(text, from, limit);
    while (quote + 1 < limit && text[quote + 1] == QUOTE) {
      cellHasQuotes = true;
      quote = nextQuote(text, quote + 2, limit);
    }
    return quote;
  }

  /** Counts the lines on the way. */
  private int nextQuote(byte[] text, int from, int limit) {
    int lineEnds = 0;
    for (int i = from; i < limit; i += Long.BYTES) {
      long bytes = Bytes.getLong(text, i);
      long quotes = equalTo(bytes, QUOTE);
      long loneReturns = equalTo(bytes, '\r') & ~equalTo(Bytes.getLong(text, i + 1), '\n');
      long ends = equalTo(bytes, '\n') | loneReturns;
      if (quotes != 0) {
        long beforeQuote = (quotes & -quotes) - 1;
        lines += lineEnds + Long.bitCount(ends & beforeQuote);
        return Math.min(i + (Long.numberOfTrailingZeros(quotes) >>> 3), limit);
      }
      lineEnds += Long.bitCount(ends);
    }
    return limit;
  }

  /** The first separator or line end, or the limit. */
  private int cellEnd(byte[] text, int from, int limit) {
    int first = separator[0] & 0xff;
    for (int i = from; i < limit; i += Long.BYTES) {
      long bytes = Bytes.getLong(text, i);
      long found = equalTo(bytes, first) | equalTo(bytes, '\n') | equalTo(bytes, '\r');
      for (; found != 0; found &= found - 1) {
        int at = i + (Long.numberOfTrailingZeros(found) >>> 3);
        if (at >= limit
            || separator.length == 1
            || text[at] != separator[0]
            || isSeparator(text, at, limit)) {
          return Math.min(at, limit);
        }
      }
    }
    return limit;
  }

  private boolean isSeparator(byte[] text, int at, int limit) {
    return at + separator.length <= limit && Scan.isAt(text, at, separator);
  }
}
