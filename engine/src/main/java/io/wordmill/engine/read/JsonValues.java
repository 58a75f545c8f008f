package io.wordmill.engine.read;

import io.wordmill.spec.Limits;

/**
 * The starts of top-level JSON values, whether each is on one line or on many.
 *
 * <p>A JSON string cannot hold a line end. So where one line ends with a value and the next starts
 * with another, with no comma or colon between them, both are at the top level.
 */
public record JsonValues() implements Boundaries {
  /** ASCII's record separator, which {@link JsonArrays} puts around the elements of an array. */
  public static final byte SEPARATOR = 0x1e;

  /** Text is not cut after more whitespace than this. */
  private static final int LOOK_BEHIND = 256;

  public static boolean isWhitespace(byte value) {
    return value == ' ' || value == '\n' || value == '\r' || value == '\t';
  }

  @Override
  public int longest() {
    return Limits.LINE_BYTES;
  }

  @Override
  public int lookBehind() {
    return LOOK_BEHIND;
  }

  @Override
  public boolean isAt(byte[] text, int position) {
    byte first = text[position];
    if (text[position - 1] == SEPARATOR) {
      return true;
    }
    if (!isWhitespace(text[position - 1]) || isWhitespace(first) || ",:]}".indexOf(first) >= 0) {
      return false;
    }
    boolean startsLine = false;
    for (int at = position - 1; at >= Math.max(position - LOOK_BEHIND, 0); at--) {
      if (!isWhitespace(text[at])) {
        return startsLine && ",:[{".indexOf(text[at]) < 0;
      }
      startsLine |= text[at] == '\n' || text[at] == '\r';
    }
    return false;
  }

  @Override
  public int end(byte[] text, int from, int limit) {
    int end = from + 1;
    while (end < limit && !isAt(text, end)) {
      end++;
    }
    while (end > from && (isWhitespace(text[end - 1]) || text[end - 1] == SEPARATOR)) {
      end--;
    }
    return end;
  }
}
