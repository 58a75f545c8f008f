package io.wordmill.formats.csv;

import static java.util.Comparator.comparingInt;

import io.wordmill.engine.records.Field;
import io.wordmill.formats.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a file's first rows say about the rest.
 *
 * @param header the names of the columns, or none if they are numbered
 * @param dataStart the index of the first row of data, which is on the line {@code dataLine}
 */
record Layout(String separator, List<String> header, int dataStart, long dataLine) {
  /** The first rows must lie in so many bytes. */
  static final int HEAD_BYTES = 1 << 20;

  static final int MAX_COLUMNS = 100_000;

  private static final int HEAD_ROWS = 20;

  /** The first bytes of a file, and whether they are all of it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Head(String path, byte[] text, int length, boolean isWhole) {}

  /** The header is the first row with the text's column. Earlier separators win a tie. */
  static Layout find(Head head, List<String> separators, Field text) {
    if (text.number() > 0) {
      return numbered(head, separators);
    }
    List<Layout> named = new ArrayList<>();
    Layout widest = new Layout("", List.of(), 0, 0);
    for (String separator : separators) {
      RowParser parser = new RowParser(separator, MAX_COLUMNS);
      int start = 0;
      long line = 1;
      for (int row = 0; row < HEAD_ROWS && start < head.length(); row++) {
        start = parser.parse(head.text(), start, head.length(), head.isWhole());
        if (start < 0) {
          break;
        }
        line += parser.lines();
        Layout candidate = new Layout(separator, cellsOf(parser, head), start, line);
        if (!text.name().isEmpty()
            && candidate.header.stream().anyMatch(name -> ColumnNames.isSame(name, text.name()))) {
          named.add(candidate);
          break;
        }
        widest = candidate.names() > widest.names() ? candidate : widest;
      }
    }
    ColumnNames others = new ColumnNames(head.path(), "CSV", widest.header);
    return named.stream()
        .min(comparingInt(Layout::dataStart))
        .orElseThrow(() -> others.refusal(text, " in its first " + HEAD_ROWS + " rows"));
  }

  /** Takes the first separator that gives all the first rows the same two or more columns. */
  private static Layout numbered(Head head, List<String> separators) {
    String separator =
        separators.stream()
            .filter(each -> splitsEvenly(head, each))
            .findFirst()
            .orElse(separators.getFirst());
    return new Layout(separator, List.of(), 0, 1);
  }

  private static boolean splitsEvenly(Head head, String separator) {
    RowParser parser = new RowParser(separator, 0);
    int columns = 0;
    for (int row = 0, start = 0; row < HEAD_ROWS && start < head.length(); row++) {
      start = parser.parse(head.text(), start, head.length(), head.isWhole());
      if (start < 0) {
        break;
      }
      if (parser.filledCells() > 0) {
        if (columns > 0 && parser.cells() != columns) {
          return false;
        }
        columns = parser.cells();
      }
    }
    return columns > 1;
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
