package io.wordmill.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.merge.WordCount;
import java.io.IOException;
import java.text.Bidi;
import java.util.List;

/** The most frequent words on a screen: rank, word, count, share of all words, and a bar. */
public final class BarChart {
  private static final String GAP = "  ";
  private static final int SHARE_COLUMNS = "100.0%".length();
  private static final int LEAST_WORD_COLUMNS = 8;

  /** Ends the run of a right-to-left word, which would otherwise pull the count to its left. */
  private static final String LEFT_TO_RIGHT_MARK = "\u200e";

  /** More than any screen shows of one word. */
  private static final int MOST_WORD_BYTES = 4096;

  private BarChart() {}

  /** The words come most frequent first. */
  public static void draw(Terminal terminal, List<WordCount> words, long allWords)
      throws IOException {
    if (words.isEmpty()) {
      return;
    }
    long most = words.getFirst().count();
    int rankColumns = Integer.toString(words.size()).length();
    int countColumns = Amounts.count(most).length();
    int room = terminal.width() - 1 - rankColumns - countColumns - SHARE_COLUMNS - 4 * GAP.length();
    int widest = words.stream().mapToInt(word -> Text.width(label(word))).max().orElseThrow();
    int wordColumns = Math.min(widest, Math.max(LEAST_WORD_COLUMNS, room * 2 / 3));
    int barColumns = Math.max(0, room - wordColumns);
    int rank = 0;
    for (WordCount word : words) {
      String share = Text.padLeft(Amounts.percent(word.count(), allWords), SHARE_COLUMNS);
      String row =
          String.join(
              GAP,
              terminal.paint(Color.DIM, Text.padLeft(Integer.toString(++rank), rankColumns)),
              Text.padRight(keptInPlace(Text.cut(label(word), wordColumns)), wordColumns),
              Text.padLeft(Amounts.count(word.count()), countColumns),
              terminal.paint(Color.DIM, share),
              terminal.paint(Color.CYAN, Bars.filling((double) word.count() / most, barColumns)));
      terminal.print(List.of(row));
    }
  }

  /** A word for people to read: harmless, and in quotes if it is empty or has a space at an end. */
  public static String label(WordCount word) {
    String text = new String(word.word(), 0, Math.min(word.word().length, MOST_WORD_BYTES), UTF_8);
    boolean hasHiddenEnd = text.isEmpty() || text.startsWith(" ") || text.endsWith(" ");
    return Text.sanitize(hasHiddenEnd ? '"' + text + '"' : text);
  }

  private static String keptInPlace(String label) {
    return Bidi.requiresBidi(label.toCharArray(), 0, label.length())
        ? LEFT_TO_RIGHT_MARK + label + LEFT_TO_RIGHT_MARK
        : label;
  }
}
