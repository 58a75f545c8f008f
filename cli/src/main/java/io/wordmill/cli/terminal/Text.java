package io.wordmill.cli.terminal;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.HexFormat;

/** Text as a terminal shows it: sanitized, and so many columns wide. */
public final class Text {
  private static final int ZERO_WIDTH_NON_JOINER = 0x200c;
  private static final int ZERO_WIDTH_JOINER = 0x200d;
  private static final int FIRST_WIDE = 0x1100;

  private Text() {}

  /** Spells out each character that could move the cursor, reorder the line or hide in it. */
  public static String sanitize(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int character = text.codePointAt(i);
      i += Character.charCount(character);
      if (isShownAsIs(character)) {
        shown.appendCodePoint(character);
      } else {
        shown.append(spelledOut(character));
      }
    }
    return shown.toString();
  }

  private static boolean isShownAsIs(int character) {
    return switch (Character.getType(character)) {
      case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
      // The joiners are part of ordinary spelling in Persian, Indic scripts and emoji.
      case Character.FORMAT -> character == ZERO_WIDTH_JOINER || character == ZERO_WIDTH_NON_JOINER;
      default -> true;
    };
  }

  private static String spelledOut(int character) {
    return switch (character) {
      case '\t' -> "\\t";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      default ->
          character <= 0xff
              ? "\\x" + HexFormat.of().toHexDigits((byte) character)
              : "\\u{" + Integer.toHexString(character) + "}";
    };
  }

  /** The columns that sanitized text takes. */
  public static int width(String text) {
    return text.codePoints().map(Text::width).sum();
  }

  /** Cuts sanitized text to at most so many columns, with an ellipsis where it was cut. */
  public static String cut(String text, int columns) {
    if (width(text) <= columns) {
      return text;
    }
    int end = 0;
    for (int used = 1; used + width(text.codePointAt(end)) <= columns; ) {
      used += width(text.codePointAt(end));
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end) + "…";
  }

  public static String padRight(String text, int columns) {
    return text + " ".repeat(Math.max(0, columns - width(text)));
  }

  public static String padLeft(String text, int columns) {
    return " ".repeat(Math.max(0, columns - width(text))) + text;
  }

  private static int width(int character) {
    int type = Character.getType(character);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    // Progress bars and most alphabets are measured without loading ICU.
    if (character < FIRST_WIDE || (character >= '█' && character <= '▓')) {
      return 1;
    }
    int jamo = UCharacter.getIntPropertyValue(character, UProperty.HANGUL_SYLLABLE_TYPE);
    if (jamo == UCharacter.HangulSyllableType.VOWEL_JAMO
        || jamo == UCharacter.HangulSyllableType.TRAILING_JAMO) {
      return 0;
    }
    int width = UCharacter.getIntPropertyValue(character, UProperty.EAST_ASIAN_WIDTH);
    return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH
        ? 2
        : 1;
  }
}
