package io.wordmill.engine.records;

import io.wordmill.engine.base.Scan;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/**
 * Unescapes JSON strings in place, once the parser has checked them. The parser's own way to read a
 * string holds it twice as chars, which for a long line is four times its size.
 */
final class JsonString {
  /** A backslash, "u" and four digits. */
  private static final int UNICODE_ESCAPE_BYTES = 6;

  private final boolean replaces;
  private long replacedBytes;

  /** {@code replaces} says whether half of a surrogate pair becomes U+FFFD, or is an error. */
  JsonString(boolean replaces) {
    this.replaces = replaces;
  }

  long replacedBytes() {
    return replacedBytes;
  }

  /**
   * Unescapes a string, which then starts after its quote, and returns where it ends.
   *
   * @param quote the position of the opening quote
   * @param limit any position after the closing quote
   */
  int unescape(byte[] bytes, int quote, int limit) throws CharacterCodingException {
    int from = quote + 1;
    int to = from;
    while (true) {
      int stop = Scan.indexOfEither(bytes, from, limit, (byte) '"', (byte) '\\');
      if (to < from) {
        System.arraycopy(bytes, from, bytes, to, stop - from);
      }
      to += stop - from;
      if (bytes[stop] == '"') {
        return to;
      }
      if (bytes[stop + 1] == 'u') {
        int codePoint = codePointAt(bytes, stop);
        from = stop + UNICODE_ESCAPE_BYTES * Character.charCount(codePoint);
        to = putUtf8(codePoint, bytes, to);
      } else {
        from = stop + 2;
        bytes[to++] = unescaped(bytes[stop + 1]);
      }
    }
  }

  private int codePointAt(byte[] bytes, int escape) throws CharacterCodingException {
    char first = charAt(bytes, escape);
    if (!Character.isSurrogate(first)) {
      return first;
    }
    int next = escape + UNICODE_ESCAPE_BYTES;
    if (bytes[next] == '\\'
        && bytes[next + 1] == 'u'
        && Character.isSurrogatePair(first, charAt(bytes, next))) {
      return Character.toCodePoint(first, charAt(bytes, next));
    }
    if (!replaces) {
      throw new CharacterCodingException();
    }
    replacedBytes += UNICODE_ESCAPE_BYTES;
    return 0xfffd;
  }

  private static char charAt(byte[] bytes, int escape) {
    int value = 0;
    for (int i = 2; i < UNICODE_ESCAPE_BYTES; i++) {
      value = (value << 4) | HexFormat.fromHexDigit(bytes[escape + i]);
    }
    return (char) value;
  }

  /** By hand, as Python escapes every character beyond ASCII, and a String for each is slow. */
  private static int putUtf8(int codePoint, byte[] bytes, int at) {
    if (codePoint < 0x80) {
      bytes[at] = (byte) codePoint;
      return at + 1;
    }
    int length = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    int rest = codePoint;
    for (int i = length - 1; i > 0; i--) {
      bytes[at + i] = (byte) (0x80 | (rest & 0x3f));
      rest >>= 6;
    }
    bytes[at] = (byte) ((0xff00 >> length) | rest);
    return at + length;
  }

  private static byte unescaped(byte letter) {
    return switch (letter) {
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      default -> letter;
    };
  }
}
