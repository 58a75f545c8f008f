package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.Utf8;
import java.util.List;
import java.util.stream.Stream;

/**
 * Cuts a long token of text without whitespace into shorter tokens for ICU, which holds several
 * copies of its text. A cut lies before punctuation that no word can span, so the words stay the
 * same.
 */
final class LongTokens {
  static final int CUT_AFTER_BYTES = 64 << 10;

  /** No rule of word boundaries or of NFC joins one of these to the text before it. */
  private static final List<byte[]> SEPARATE = encode("。、！？（）「」!?(){}<>/|=");

  /** These join only digits. */
  private static final List<byte[]> COMMAS = encode("，；,;");

  private static final byte ESCAPE = 0x1b;

  /** Longer than a terminal's colour codes and hyperlinks, which are dropped only if whole. */
  private static final int ESCAPE_REACH = 4 << 10;

  private LongTokens() {}

  /** Where to cut the token that starts here. */
  static int end(byte[] text, int start, int tokenEnd) {
    for (int at = start + CUT_AFTER_BYTES; at < tokenEnd; at++) {
      if ((isAnyAt(SEPARATE, text, at) || (isAnyAt(COMMAS, text, at) && followsLetter(text, at)))
          && Scan.indexOfEither(text, at - ESCAPE_REACH, at, ESCAPE, ESCAPE) == at) {
        return at;
      }
    }
    return tokenEnd;
  }

  private static boolean isAnyAt(List<byte[]> marks, byte[] text, int at) {
    for (byte[] mark : marks) {
      if (text[at] == mark[0] && Scan.isAt(text, at, mark)) {
        return true;
      }
    }
    return false;
  }

  private static boolean followsLetter(byte[] text, int at) {
    int before = at - 1;
    while (Utf8.isContinuation(text[before])) {
      before--;
    }
    int type = Character.getType(text[before] >= 0 ? text[before] : Utf8.codePointAt(text, before));
    // Some modifier letters are ignored by the rules, and so may hide a digit.
    return type == Character.LOWERCASE_LETTER
        || type == Character.UPPERCASE_LETTER
        || type == Character.OTHER_LETTER;
  }

  private static List<byte[]> encode(String marks) {
    return Stream.of(marks.split("")).map(mark -> mark.getBytes(UTF_8)).toList();
  }
}
