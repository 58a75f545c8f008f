package io.wordmill.engine.text;

import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.text.UnicodeSetSpanner;
import java.util.regex.Pattern;

/** Removes what a reader does not see from human text, so that it cannot change a word. */
final class CleanText {
  /** Soft hyphens, direction marks, word joiners, variation selectors, U+FEFF and tags. */
  private static final UnicodeSet INVISIBLE =
      new UnicodeSet(
              0xad, 0xad, 0x34f, 0x34f, 0x61c, 0x61c, 0x180b, 0x180d, 0x180f, 0x180f, 0x200e,
              0x200f, 0x202a, 0x202e, 0x2060, 0x206f, 0xfe00, 0xfe0f, 0xfeff, 0xfeff, 0xe0000,
              0xe0fff)
          .freeze();

  private static final UnicodeSet AFFECTED =
      new UnicodeSet(INVISIBLE).addAll("\033\u200c\u200d\u202f").freeze();

  /** Colours, the erase and character-set codes that come with them, and hyperlinks. */
  private static final Pattern STYLE_CODE =
      Pattern.compile("\\e(?:\\[[0-9:;]*+[mK]|\\(B|]8;[^\\a\\e]*+(?:\\a|\\e\\\\))");

  /**
   * Other terminal codes, such as cursor moves and window titles, up to their end or the token's.
   * ICU takes the narrow no-break space for a letter.
   */
  private static final Pattern SEPARATOR =
      Pattern.compile(
          "\\e(?:\\[[0-?]*+[!-/]*+[@-~]?|[\\]PX^_][^\\a\\e]*+(?:\\a|\\e\\\\)?|[!-/]*+[0-~])?|\u202f");

  /** Between letters, ZWNJ and ZWJ are spelling. */
  private static final Pattern STRAY_JOINERS =
      Pattern.compile(
          "(?<![\\pL\\pM\u200c\u200d])[\u200c\u200d]++|(?<![\u200c\u200d])[\u200c\u200d]++(?![\\pL\\pM])");

  private CleanText() {}

  /** The result is never longer in UTF-8. */
  static String of(String text) {
    if (AFFECTED.containsNone(text)) {
      return text;
    }
    String plain = SEPARATOR.matcher(STYLE_CODE.matcher(text).replaceAll("")).replaceAll(" ");
    return STRAY_JOINERS.matcher(new UnicodeSetSpanner(INVISIBLE).deleteFrom(plain)).replaceAll("");
  }
}
