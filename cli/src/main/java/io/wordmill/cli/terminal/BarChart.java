package io.wordmill.cli.terminal;

import java.io.IOException;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Ranked words on a screen: rank, word, figures and a bar, under a heading for each group. Rows are
 * laid out a page at a time, so that a chart of any length takes little memory.
 */
public final class BarChart implements RankedWord.Visitor {
  private static final String GAP = "  ";
  private static final int PAGE_ROWS = 2000;
  private static final int SHARE_COLUMNS = "100.0%".length();
  private static final int MIN_WORD_COLUMNS = 8;

  /** Kept for the bars only when some word must be cut anyway. */
  private static final int MIN_BAR_COLUMNS = 8;

  /** Ends the run of a right-to-left word, which would otherwise pull the count to its left. */
  private static final String LEFT_TO_RIGHT_MARK = "\u200e";

  private record Row(
      List<String> heading,
      int rank,
      String label,
      List<String> figures,
      boolean isNew,
      double bar) {}

  private final Terminal terminal;
  private final List<String> titles;
  private final List<Row> page = new ArrayList<>();
  private byte @Nullable [] group;
  private int rank;
  private double highest;

  /** A chart of counts and shares. */
  public BarChart(Terminal terminal) {
    this(terminal, List.of());
  }

  /** A chart with a sanitized title above each column of figures. */
  public BarChart(Terminal terminal, List<String> titles) {
    this.terminal = terminal;
    this.titles = titles;
  }

  @Override
  public void accept(RankedWord word) throws IOException {
    List<String> heading = List.of();
    if (!Arrays.equals(group, word.groupPrefix())) {
      if (word.isGrouped()) {
        heading = group == null ? List.of(heading(word)) : List.of("", heading(word));
      }
      group = word.groupPrefix();
      rank = 0;
      highest = word.weight();
    }
    page.add(
        new Row(
            heading, ++rank, word.label(), word.figures(), word.isNew(), word.weight() / highest));
    if (page.size() == PAGE_ROWS) {
      flush();
    }
  }

  /** Draws the rows that are still waiting. */
  public void flush() throws IOException {
    if (page.isEmpty()) {
      return;
    }
    int rankColumns = widest(row -> Integer.toString(row.rank()));
    int[] figureColumns = figureColumns();
    int gaps = (figureColumns.length + 2) * GAP.length();
    int room = terminal.width() - 1 - rankColumns - Arrays.stream(figureColumns).sum() - gaps;
    int widestLabel = widest(Row::label);
    int wordColumns =
        widestLabel <= room
            ? widestLabel
            : Math.min(widestLabel, Math.max(MIN_WORD_COLUMNS, room - MIN_BAR_COLUMNS));
    List<String> lines = new ArrayList<>();
    if (!titles.isEmpty()) {
      StringBuilder line = new StringBuilder(" ".repeat(rankColumns + GAP.length() + wordColumns));
      for (int i = 0; i < figureColumns.length; i++) {
        line.append(GAP).append(Text.padLeft(isolated(titles.get(i)), figureColumns[i]));
      }
      lines.add(terminal.paint(Color.DIM, line.toString()));
    }
    for (Row row : page) {
      StringJoiner line = new StringJoiner(GAP);
      line.add(terminal.paint(Color.DIM, Text.padLeft(Integer.toString(row.rank()), rankColumns)));
      line.add(Text.padRight(isolated(Text.cut(row.label(), wordColumns)), wordColumns));
      for (int i = 0; i < figureColumns.length; i++) {
        line.add(figure(row, i, figureColumns[i]));
      }
      String bar = Bars.filling(row.bar(), Math.max(0, room - wordColumns));
      line.add(terminal.paint(row.isNew() ? Color.YELLOW : Color.CYAN, bar));
      lines.addAll(row.heading());
      lines.add(line.toString());
    }
    terminal.print(lines);
    page.clear();
  }

  private String heading(RankedWord word) {
    String name = terminal.paint(Color.BOLD, isolated(word.groupLabel()));
    return word.contrast() != null || word.total() == 0
        ? name
        : name + GAP + terminal.paint(Color.DIM, Amounts.count(word.total(), "word"));
  }

  private int[] figureColumns() {
    int[] columns = new int[page.getFirst().figures().size()];
    for (int i = 0; i < columns.length; i++) {
      int index = i;
      int least = titles.isEmpty() ? (i == 0 ? 0 : SHARE_COLUMNS) : Text.width(titles.get(i));
      columns[i] = Math.max(least, widest(row -> row.figures().get(index)));
    }
    return columns;
  }

  private String figure(Row row, int index, int columns) {
    String text = Text.padLeft(row.figures().get(index), columns);
    if (index == row.figures().size() - 1) {
      return terminal.paint(Color.DIM, text);
    }
    return index == 1 && row.isNew() ? terminal.paint(Color.YELLOW, text) : text;
  }

  private int widest(Function<Row, String> text) {
    return page.stream().map(text).mapToInt(Text::width).max().orElseThrow();
  }

  private static String isolated(String label) {
    return Bidi.requiresBidi(label.toCharArray(), 0, label.length())
        ? LEFT_TO_RIGHT_MARK + label + LEFT_TO_RIGHT_MARK
        : label;
  }
}
