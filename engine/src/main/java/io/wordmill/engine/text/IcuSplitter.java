package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.wordmill.engine.input.Utf8;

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

  @Override
  public void split(int start, int end, Batch words) {
    byte[] text = words.text();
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
