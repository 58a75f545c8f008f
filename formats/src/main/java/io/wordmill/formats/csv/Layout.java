package io.wordmill.formats.csv;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import io.wordmill.engine.records.Field;
import io.wordmill.formats.ColumnNames;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a file's first rows say about the rest.
 *
 * @param isSpaced whether the header has a space after each separator, as in {@code id, text}
 * @param header the names of the columns, or none if they are numbered
 * @param rowsAbove those before the header that are not blank
 * @param dataStart the index of the first row of data, which is on the line {@code dataLine}
 */
record Layout(
    String separator,
    boolean isSpaced,
    List<String> header,
    int rowsAbove,
    int headerStart,
    int dataStart,
    long dataLine) {
  /** The first rows must lie in so many bytes. */
  static final int HEAD_BYTES = 1 << 20;

  static final int MAX_COLUMNS = 100_000;

  private static final int HEAD_ROWS = 20;

  /** The first bytes of a file, and whether they are all of it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Head(String path, byte[] text, int length, boolean isWhole) {}

  /** {@code share} is the largest share of the first rows with the same two or more columns. */
  private record Fit(String separator, double share, int quotedCells) {}

  /** The header is the first row with the text's column. Earlier separators win a tie. */
  static Layout find(Head head, List<String> separators, Field text) {
    if (text.number() > 0) {
      return numbered(head, separators);
    }
    List<Layout> named = new ArrayList<>();
    List<Layout> unnamed = new ArrayList<>();
    boolean isMisquoted = false;
    for (String separator : separators) {
      RowParser parser = new RowParser(separator, true, MAX_COLUMNS);
      int start = 0;
      long line = 1;
      int rowsAbove = 0;
      for (int row = 0; row < HEAD_ROWS && start < head.length(); row++) {
        int rowStart = start;
        start = parser.parse(head.text(), start, head.length(), head.isWhole());
        if (start < 0) {
          break;
        }
        line += parser.lines();
        Layout candidate =
            new Layout(
                separator,
                parser.isSpaced(),
                cellsOf(parser, head),
                rowsAbove,
                rowStart,
                start,
                line);
        if (!text.name().isEmpty() && ColumnNames.includes(candidate.header, text)) {
          // Split at commas, "text";"label" also seems to have the column.
          isMisquoted |= parser.hasTextAfterQuote();
          if (!parser.hasTextAfterQuote()) {
            named.add(candidate);
          }
          break;
        }
        rowsAbove += parser.filledCells() > 0 ? 1 : 0;
        unnamed.add(candidate);
      }
    }
    if (named.isEmpty() && isMisquoted) {
      throw new JobException(
          Reason.MalformedInput,
          "the header of "
              + head.path()
              + " has text after a closing quote: set "
              + Input.COLUMN_SEPARATOR
              + ", or double the quotes inside a quoted cell");
    }
    Layout layout =
        named.stream()
            .min(comparingInt(Layout::dataStart))
            .orElseThrow(() -> noSuchColumn(head, unnamed, text));
    if (layout.looksLikeData(unnamed)) {
      throw new JobException(
          Reason.MalformedInput,
          head.path()
              + " has "
              + text.name()
              + " first in line "
              + (layout.dataLine - 1)
              + ", which looks like a row of data: check "
              + Input.COLUMN
              + ", or put a blank line above that line if it is the header");
    }
    return layout;
  }

  /**
   * A title has fewer cells than a header, or a blank line after it. One row as wide as this may be
   * the first of a survey's two headers, unless this row holds a number.
   */
  private boolean looksLikeData(List<Layout> otherRows) {
    List<Layout> above = otherRows.stream().filter(row -> row.separator.equals(separator)).toList();
    long asWide = above.stream().filter(row -> row.namesWithIndex() >= namesWithIndex()).count();
    boolean hasNumber = header.stream().anyMatch(cell -> cell.strip().matches("-?[0-9.]+"));
    return names() > 1 && asWide >= (hasNumber ? 1 : 2) && above.getLast().names() > 0;
  }

  /** pandas and R leave the name of a table's first column blank. */
  private long namesWithIndex() {
    return names() + (names() > 0 && header.getFirst().isBlank() ? 1 : 0);
  }

  /** Quotes the first row with several cells. That is data if the file has no header. */
  private static JobException noSuchColumn(Head head, List<Layout> rows, Field text) {
    Layout likely =
        rows.stream()
            .min(
                comparingLong((Layout row) -> -Math.min(row.names(), 2))
                    .thenComparingInt(Layout::headerStart)
                    .thenComparingLong(row -> -row.names()))
            .orElse(headless(""));
    String where =
        " in its first "
            + HEAD_ROWS
            + " rows"
            + (likely.names() > 1 ? "" : ", which may need another " + Input.COLUMN_SEPARATOR);
    ColumnNames names = new ColumnNames(head.path(), "CSV", likely.header);
    String remedy =
        ": set "
            + Input.COLUMN
            + " to a name in its header, or to a number if it has none; or leave the file out with "
            + Input.EXCLUDE;
    return new JobException(Reason.MalformedInput, names.lacking(text, where) + remedy)
        .quoting(likely.names() == 0 ? "" : "Its first row has " + names.listed());
  }

  static Layout headless(String separator) {
    return new Layout(separator, false, List.of(), 0, 0, 0, 1);
  }

  /** Takes the separator that splits most of the first rows alike, or else fits their quotes. */
  private static Layout numbered(Head head, List<String> separators) {
    // In TSV, commas that happen to line up are text: the file has one column.
    if (separators.getFirst().equals("\t")) {
      return headless("\t");
    }
    Comparator<Fit> bestFirst =
        comparingDouble(Fit::share).thenComparingInt(Fit::quotedCells).reversed();
    List<Fit> fits =
        separators.stream()
            .map(separator -> fitOf(head, separator))
            .filter(fit -> fit.share > 0.5)
            .sorted(bestFirst)
            .toList();
    if (fits.size() > 1 && bestFirst.compare(fits.get(0), fits.get(1)) == 0) {
      throw new JobException(
          Reason.MalformedInput,
          "the rows of "
              + head.path()
              + " split evenly at more than one of comma, semicolon and tab: set "
              + Input.COLUMN_SEPARATOR);
    }
    return headless(fits.isEmpty() ? separators.getFirst() : fits.getFirst().separator);
  }

  private static Fit fitOf(Head head, String separator) {
    int quotedCells = 0;
    RowParser parser = new RowParser(separator, false, 0);
    List<Integer> widths = new ArrayList<>();
    for (int row = 0, start = 0; row < HEAD_ROWS && start < head.length(); row++) {
      start = parser.parse(head.text(), start, head.length(), head.isWhole());
      if (start < 0) {
        break;
      }
      if (parser.filledCells() > 0) {
        widths.add(parser.cells());
        quotedCells += parser.hasTextAfterQuote() ? 0 : parser.quotedCells();
      }
    }
    double share =
        widths.stream()
            .filter(width -> width > 1)
            .mapToDouble(width -> (double) Collections.frequency(widths, width) / widths.size())
            .max()
            .orElse(0);
    return new Fit(separator, share, quotedCells);
  }

  private static List<String> cellsOf(RowParser parser, Head head) {
    return IntStream.range(0, Math.min(parser.cells(), MAX_COLUMNS))
        .mapToObj(cell -> parser.cell(head.text(), cell))
        .toList();
  }

  private long names() {
    return header.stream().filter(name -> !name.isBlank()).count();
  }
}
