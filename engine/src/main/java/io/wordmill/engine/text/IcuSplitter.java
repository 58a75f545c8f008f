package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.wordmill.engine.read.Utf8;
import io.wordmill.engine.text.regex.Matcher;
import io.wordmill.spec.Tokenizer;
import java.util.Arrays;

/** Takes what ICU's word iterator marks as letters, numbers, kana or ideographs. */
final class IcuSplitter implements Splitter {
  private static final BreakIterator PROTOTYPE = BreakIterator.getWordInstance(ULocale.ROOT);

  static {
    // ICU loads a dictionary at the first character of its script. A mark that scripts share, such
    // as the Japanese long vowel, is split differently before that, so results would follow order.
    PROTOTYPE.setText("中文");
    PROTOTYPE.next();
  }

  private final BreakIterator boundaries = (BreakIterator) PROTOTYPE.clone();

  private final RecentTokens recent = new RecentTokens();

  /** How many of a text's chars are in words. */
  static int lengthOfWords(String text) {
    BreakIterator boundaries = (BreakIterator) PROTOTYPE.clone();
    boundaries.setText(text);
    int length = 0;
    for (int start = 0, end = boundaries.next();
        end != BreakIterator.DONE;
        start = end, end = boundaries.next()) {
      length += isWord(boundaries) ? end - start : 0;
    }
    return length;
  }

  @Override
  public void split(int start, int end, Batch words) {
    if (end - start <= LongTokens.CUT_AFTER_BYTES) {
      splitToken(start, end, words);
      return;
    }
    for (int from = start; from < end; ) {
      int cut = LongTokens.end(words.text(), from, end);
      splitToken(from, cut, words);
      from = cut;
    }
  }

  private void splitToken(int start, int end, Batch words) {
    byte[] text = words.text();
    boolean isShort = end - start <= RecentTokens.LONGEST;
    if (isShort && recent.find(text, start, end)) {
      recent.replay(start, words);
      return;
    }
    String decoded = new String(text, start, end - start, UTF_8);
    int cleanEnd = cleanInPlace(decoded, text, start, end);
    if (cleanEnd >= 0) {
      splitToken(start, cleanEnd, words);
    } else if (isShort) {
      recent.store();
      findWords(decoded, text, start, (from, to) -> recent.addWord(from - start, to - start));
      recent.replay(start, words);
    } else {
      findWords(decoded, text, start, words);
    }
  }

  /**
   * Boundaries are found in clean NFC text, so they do not depend on how it was saved. Returns the
   * new end of the text, or -1 if it needs no change.
   */
  private static int cleanInPlace(String decoded, byte[] text, int start, int end) {
    String clean = CleanText.of(decoded);
    String composed = Normalization.apply(Tokenizer.Normalization.NFC, clean);
    if (composed.equals(decoded)) {
      return -1;
    }
    byte[] bytes = composed.getBytes(UTF_8);
    if (bytes.length > end - start) {
      // NFC takes a few letters apart, such as those with a nukta. Folding does that later.
      if (clean.equals(decoded)) {
        return -1;
      }
      bytes = clean.getBytes(UTF_8);
    }
    System.arraycopy(bytes, 0, text, start, bytes.length);
    Arrays.fill(text, start + bytes.length, end, (byte) ' ');
    return start + bytes.length;
  }

  private static boolean isWord(BreakIterator boundaries) {
    return boundaries.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT;
  }

  private void findWords(String decoded, byte[] text, int start, Matcher.Found words) {
    boundaries.setText(decoded);
    int chars = 0;
    int position = start;
    for (int next = boundaries.next(); next != BreakIterator.DONE; next = boundaries.next()) {
      int wordStart = position;
      while (chars < next) {
        int length = Utf8.lengthOf(text[position]);
        position += length;
        chars += length == 4 ? 2 : 1;
      }
      if (isWord(boundaries)) {
        words.add(wordStart, position);
      }
    }
  }
}
