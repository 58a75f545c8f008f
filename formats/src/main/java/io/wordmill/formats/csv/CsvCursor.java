package io.wordmill.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.RangeInput;
import io.wordmill.engine.read.Records;
import io.wordmill.engine.records.Field;
import io.wordmill.engine.records.FileFormat;
import io.wordmill.engine.records.RecordBatch;
import io.wordmill.formats.ColumnNames;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/** Reads the rows of one file, through a buffer that always holds a whole row. */
final class CsvCursor implements FileFormat.Cursor {
  /** Reading starts small, as a job may have millions of small files. */
  private static final int FIRST_BUFFER_BYTES = 16 << 10;

  /** What is read at a time, so that it is still in the core's cache when it is parsed. */
  private static final int READ_BYTES = 256 << 10;

  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

  private static final String IF_UNQUOTED =
      "if the file has no quoting, set "
          + Input.FORMAT
          + " to Text, give its "
          + Input.COLUMN_SEPARATOR
          + ", and use the columns' numbers";

  private final RangeInput input;
  private final InputStream text;
  private final List<String> header;
  private final int rowsAboveHeader;
  private final RowParser parser;
  private final boolean mayBeUnquotedTsv;

  /** The header as it is written, without its line end. Empty if data could look the same. */
  private final byte[] headerRow;

  /** For each field, its column or {@link ColumnNames#MISSING}. */
  private final int[] columns;

  private byte[] buffer = new byte[0];
  private int start;
  private int limit;
  private boolean isAtEnd;
  private long line;
  private boolean isDescribed;

  CsvCursor(RangeInput input, List<String> separators, boolean mayBeUnquoted, List<Field> fields)
      throws IOException {
    this.input = input;
    this.text = input.text();
    while (!isAtEnd && limit < Layout.HEAD_BYTES) {
      read(Math.max(limit, FIRST_BUFFER_BYTES));
    }
    // An empty file has no header to search, and no rows to lose.
    Layout layout =
        limit == 0
            ? Layout.headless(separators.getFirst())
            : Layout.find(
                new Layout.Head(path(), buffer, limit, isAtEnd), separators, fields.getFirst());
    ColumnNames names = new ColumnNames(path(), "CSV", layout.header());
    this.header = layout.header();
    this.rowsAboveHeader = layout.rowsAbove();
    this.mayBeUnquotedTsv = mayBeUnquoted && layout.separator().equals("\t");
    this.headerRow =
        header.size() > 1
            ? Arrays.copyOfRange(
                buffer,
                layout.headerStart(),
                withoutLineEnd(layout.headerStart(), layout.dataStart()))
            : new byte[0];
    this.columns =
        fields.stream()
            .mapToInt(field -> header.isEmpty() ? numbered(field) : names.find(field))
            .toArray();
    this.parser =
        new RowParser(
            layout.separator(),
            layout.isSpaced(),
            Math.min(Arrays.stream(columns).max().orElseThrow() + 1, Layout.MAX_COLUMNS));
    this.start = layout.dataStart();
    this.line = layout.dataLine();
  }

  private int numbered(Field field) {
    if (field.number() == 0 && limit > 0) {
      throw new JobException(
          Reason.MalformedInput,
          path()
              + " is read without a header, as "
              + Input.COLUMN
              + " is a number: name that column too, or give a number for "
              + field.name());
    }
    return field.number() - 1;
  }

  @Override
  public boolean fill(RecordBatch batch) throws IOException {
    if (!isDescribed) {
      batch.describe("line", header);
      batch.skipRowsAboveHeader(rowsAboveHeader);
      if (!header.isEmpty() && Arrays.stream(columns).anyMatch(i -> i == ColumnNames.MISSING)) {
        batch.noteFileWithoutField();
      }
      isDescribed = true;
    }
    while (start < limit || !isAtEnd) {
      int next = parser.parse(buffer, start, limit, isAtEnd);
      if (next == RowParser.OPEN_QUOTE) {
        // Never skipped: the open cell has swallowed all the rows after it.
        throw refusal(
            Reason.InputDamaged,
            "opens a quote that is never closed: the file is cut short, or the quote must be doubled");
      }
      if ((next < 0 ? limit : next) - start > Limits.LINE_BYTES) {
        throw refusal(
            Reason.LimitExceeded,
            "starts a row past the limit of "
                + (Limits.LINE_BYTES >> 20)
                + " MiB: check it for a quote that is not closed");
      }
      if (next == RowParser.NEEDS_MORE) {
        read(nextReadBytes());
        continue;
      }
      boolean isBlankLine = buffer[start] == '\n' || buffer[start] == '\r';
      if (!isBlankLine) {
        if (parser.lines() > 1) {
          refuseJoinedRows(next);
        }
        addRow(batch, next);
      }
      line += parser.lines();
      start = next;
      if (batch.isFull()) {
        return true;
      }
    }
    return false;
  }

  /** Two stray quotes make one cell of all the rows between them, so this is never skipped. */
  private void refuseJoinedRows(int next) {
    if (parser.hasTextAfterQuote()) {
      throw refusal(
          Reason.MalformedInput,
          quotedLines()
              + ", and has text after a closing quote: double the quotes inside a quoted cell; or, "
              + IF_UNQUOTED);
    }
    if (mayBeUnquotedTsv && isEachLineARow(withoutLineEnd(start, next))) {
      throw refusal(
          Reason.MalformedInput,
          quotedLines()
              + ", though each of these lines looks like a row: if the cell is really quoted, set "
              + Input.FORMAT
              + " to Csv; or, "
              + IF_UNQUOTED);
    }
  }

  private String quotedLines() {
    return "opens a quote that runs to line " + (line + parser.lines() - 1);
  }

  /** Whether all lines of the current row have as many tabs as a whole row. */
  private boolean isEachLineARow(int end) {
    int wanted = (header.isEmpty() ? parser.cells() : header.size()) - 1;
    int tabs = 0;
    for (int at = start; at < end && tabs <= wanted; at++) {
      if (buffer[at] == '\t') {
        tabs++;
      } else if (Records.LINES.isAt(buffer, at + 1)) {
        if (tabs < wanted) {
          return false;
        }
        tabs = 0;
      }
    }
    return wanted > 0 && tabs == wanted;
  }

  private void addRow(RecordBatch batch, int next) throws IOException {
    if (parser.hasTextAfterQuote()) {
      batch.malformed(
          line,
          "has text after a closing quote: double the quotes inside a quoted cell; or, "
              + IF_UNQUOTED);
    } else if (repeatsHeader(next)) {
      batch.malformed(
          line,
          "repeats the header, as in files that were joined: count those files, or set "
              + Input.ON_MALFORMED
              + " to Skip");
    } else if (!header.isEmpty() && parser.filledCells() > header.size()) {
      batch.malformed(
          line,
          widths() + ": quote the cells that hold the separator, or set " + Input.COLUMN_SEPARATOR);
    } else if (!parser.isEnded() && parser.cells() < header.size() && parser.filledCells() > 0) {
      batch.malformed(line, widths() + ", and no line end: the file seems to be cut short");
    } else {
      if (parser.cells() < header.size() && parser.filledCells() > 0) {
        batch.noteShortRow();
      }
      int kept = Math.min(parser.cells(), Layout.MAX_COLUMNS);
      for (int field = 0; field < columns.length; field++) {
        int column = columns[field];
        if (column >= 0 && column < kept) {
          batch.add(field, buffer, parser.start(column), parser.unescape(buffer, column));
        }
      }
      batch.endRecord(line);
    }
  }

  /** Each of the joined files may have begun with a byte order mark. */
  private boolean repeatsHeader(int next) {
    int end = withoutLineEnd(start, next);
    boolean hasMark =
        end - start == BYTE_ORDER_MARK.length + headerRow.length
            && Scan.isAt(buffer, start, BYTE_ORDER_MARK);
    int from = hasMark ? start + BYTE_ORDER_MARK.length : start;
    return headerRow.length > 0
        && end - from == headerRow.length
        && Scan.isAt(buffer, from, headerRow);
  }

  private int withoutLineEnd(int from, int next) {
    int end = next;
    while (end > from && (buffer[end - 1] == '\n' || buffer[end - 1] == '\r')) {
      end--;
    }
    return end;
  }

  private String widths() {
    return "has " + parser.cells() + " cells where the header has " + header.size();
  }

  /**
   * Doubling keeps the repeated parsing of a long row linear. The last step goes straight to the
   * limit, so that the old buffer and the new one fit in the smallest budget together.
   */
  private int nextReadBytes() {
    int kept = limit - start;
    return kept < Limits.LINE_BYTES / 4
        ? Math.max(kept, READ_BYTES)
        : Limits.LINE_BYTES + READ_BYTES - kept;
  }

  /** Moves the unfinished row to the front, and appends to it. */
  private void read(int wanted) throws IOException {
    int kept = limit - start;
    int capacity = kept + wanted + Bytes.PADDING;
    byte[] old = buffer;
    if (capacity > old.length) {
      input.reserve((long) old.length + capacity);
      buffer = new byte[capacity];
    }
    System.arraycopy(old, start, buffer, 0, kept);
    int count = text.readNBytes(buffer, kept, wanted);
    start = 0;
    limit = kept + count;
    isAtEnd = count < wanted;
  }

  private String path() {
    return input.range().file().path();
  }

  private JobException refusal(Reason reason, String problem) {
    return new JobException(reason, "line " + line + " of " + path() + " " + problem);
  }

  /** The engine closes the text. */
  @Override
  public void close() {}
}
