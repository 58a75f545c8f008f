package io.wordmill.engine.read;

import io.wordmill.spec.Limits;

/**
 * Records end at a blank line, which may hold whitespace. Each further blank line is an empty
 * record, which is not a paragraph.
 */
public record Paragraphs() implements Records {
  /** A longer blank line also ends a paragraph, but the text is not cut after it. */
  private static final int LOOK_BEHIND = 256;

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
    if (!LINES.isAt(text, position)) {
      return false;
    }
    int at = position - (text[position - 1] == '\n' && text[position - 2] == '\r' ? 3 : 2);
    while (at > position - LOOK_BEHIND && isSpace(text[at])) {
      at--;
    }
    return text[at] == '\n' || text[at] == '\r';
  }

  /** Where the first blank line starts, so a paragraph includes the end of its last line. */
  @Override
  public int end(byte[] text, int from, int limit) {
    int start = from;
    while (start < limit && !isBlankLine(text, start, limit)) {
      start = LINES.next(text, LINES.end(text, start, limit));
    }
    return Math.min(start, limit);
  }

  @Override
  public int next(byte[] text, int end) {
    int at = end;
    while (at < text.length - 2 && isSpace(text[at])) {
      at++;
    }
    return LINES.next(text, at);
  }

  private static boolean isBlankLine(byte[] text, int start, int limit) {
    int at = start;
    while (at < limit && isSpace(text[at])) {
      at++;
    }
    return at == limit || text[at] == '\n' || text[at] == '\r';
  }

  private static boolean isSpace(byte value) {
    return value == ' ' || value == '\t' || value == '\f';
  }
}
