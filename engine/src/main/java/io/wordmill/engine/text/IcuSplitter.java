package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.wordmill.engine.input.Utf8;
import io.wordmill.engine.regex.Matcher;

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

  private final RecentRuns recent = new RecentRuns();

  @Override
  public void split(int start, int end, Batch words) {
    byte[] text = words.text();
    if (end - start > RecentRuns.LONGEST) {
      findWords(text, start, end, words);
      return;
    }
    if (!recent.find(text, start, end)) {
      findWords(
          text,
          start,
          end,
          (wordStart, wordEnd) -> recent.addWord(wordStart - start, wordEnd - start));
    }
    recent.replay(start, words);
  }

  private void findWords(byte[] text, int start, int end, Matcher.Found words) {
    boundaries.setText(new String(text, start, end - start, UTF_8));
    int chars = 0;
    int position = start;
    for (int next = boundaries.next(); next != BreakIterator.DONE; next = boundaries.next()) {
      int wordStart = position;
      while (chars < next) {
        int length = Utf8.lengthOf(text[position]);
        position += length;
        chars += length == 4 ? 2 : 1;
      }
      if (boundaries.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT) {
        words.add(wordStart, position);
      }
    }
  }
}
