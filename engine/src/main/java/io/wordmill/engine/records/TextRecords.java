package io.wordmill.engine.records;

import io.wordmill.engine.plan.InputRules;
import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.LineFinder;
import io.wordmill.engine.read.Paragraphs;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.read.Records;
import io.wordmill.engine.read.Utf8;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Input;
import java.util.stream.IntStream;

/** The lines, paragraphs or files of plain text, and their columns. */
final class TextRecords extends BatchingReader {
  private final Records records;
  private final boolean isChunkedFile;
  private final boolean isTextNamed;
  private final boolean wantsTable;
  private final boolean hasColumns;
  private final boolean areColumnsTokens;

  /** The column of each field, or 0. */
  private final int[] numbers;

  private final int[] testedFields;
  private final Columns columns;
  private final LineFinder lines = new LineFinder();

  TextRecords(InputFormat format, RecordSink sink, Reading reading) {
    super(format, Counter.RECORDS, sink, reading);
    this.records = Records.of(format.spec());
    this.isChunkedFile = format.readsFileRecordsInChunks();
    this.isTextNamed = format.fields().isTextNamed();
    this.wantsTable = format.hasNamedColumn();
    String separator = format.spec().getOrNull(Input.COLUMN_SEPARATOR);
    this.columns = new Columns(separator);
    this.numbers = format.fields().list().stream().mapToInt(Field::number).toArray();
    this.hasColumns = IntStream.of(numbers).anyMatch(number -> number > 0);
    this.areColumnsTokens = separator == null && numbers[Fields.TEXT] > 0;
    this.testedFields = IntStream.range(0, numbers.length).filter(sink::tests).toArray();
  }

  @Override
  void read(Chunk chunk) {
    if (wantsTable && chunk.end() > chunk.start()) {
      throw InputRules.textLacksColumn(chunk.placeOf(0).path());
    }
    byte[] text = chunk.bytes();
    boolean isParagraph = records instanceof Paragraphs;
    batch.start(chunk.placeOf(0).path(), text, isParagraph || records instanceof Records.WholeFile);
    if (isChunkedFile && !chunk.startsFile()) {
      batch.continueRecord();
    }
    if (hasColumns) {
      columns.index(text, chunk.end());
    }
    if (areColumnsTokens) {
      batch.markTokens();
    }
    if (records instanceof Records.Lines && chunk.isValid()) {
      readLines(chunk);
      return;
    }
    for (int start = chunk.start(); start < chunk.end(); ) {
      int end = records.end(text, start, chunk.end());
      if (!chunk.isValid() && !Utf8.isValidPart(text, start, end)) {
        batch.skipRecord();
      } else if (end > start || !isParagraph) {
        add(text, start, isParagraph ? withoutLineEnd(text, end) : end);
      }
      start = records.next(text, end);
    }
  }

  private void readLines(Chunk chunk) {
    byte[] text = chunk.bytes();
    boolean passesTokens = areColumnsTokens && sink.takesTokens();
    // Until every field has been seen, lines that fail a test must be searched for the others.
    boolean testsFirst = testedFields.length > 0 && tally.hasSeenAll();
    if (testsFirst) {
      batch.markTested();
    }
    int[] bounds = lines.bounds();
    for (lines.start(chunk.start(), chunk.end()); lines.hasMore(); ) {
      int count = hasColumns ? columns.findLines(lines, text) : lines.findMore(text);
      if (passesTokens) {
        sink.acceptTokens(batch.path(), text, bounds, narrowToTokens(bounds, count), count);
        countRecords(count);
      } else {
        addLines(text, bounds, testsFirst ? keepAdmitted(text, bounds, count) : count);
      }
    }
  }

  /** Replaces the bounds of lines by those of their text's column, and says how many have it. */
  private int narrowToTokens(int[] bounds, int count) {
    int tokens = columns.narrow(bounds, count, numbers[Fields.TEXT]);
    if (tokens > 0) {
      tally.see(Fields.TEXT);
    }
    return tokens;
  }

  /** Drops the lines that fail {@code where}, before their other columns are looked for. */
  private int keepAdmitted(byte[] text, int[] bounds, int count) {
    int kept = count;
    for (int field : testedFields) {
      kept = keepAdmitted(field, text, bounds, kept);
    }
    countRecords(count - kept);
    return kept;
  }

  private int keepAdmitted(int field, byte[] text, int[] bounds, int count) {
    int kept = 0;
    for (int line = 0; line < count; line++) {
      int start = bounds[2 * line];
      int end = bounds[2 * line + 1];
      long value = find(field, text, start, end);
      if (value == Columns.MISSING
          ? sink.admits(field, text, start, start)
          : sink.admits(field, text, Columns.start(value), Columns.end(value))) {
        bounds[2 * kept] = start;
        bounds[2 * kept++ + 1] = end;
      }
    }
    return kept;
  }

  private void addLines(byte[] text, int[] bounds, int count) {
    for (int line = 0; line < count; line++) {
      add(text, bounds[2 * line], bounds[2 * line + 1]);
    }
  }

  private void add(byte[] text, int start, int end) {
    for (int field = 0; field < numbers.length; field++) {
      long value = find(field, text, start, end);
      if (value != Columns.MISSING) {
        batch.addBounds(field, Columns.start(value), Columns.end(value));
      }
    }
    endRecord();
  }

  private long find(int field, byte[] text, int start, int end) {
    if (numbers[field] > 0) {
      return columns.find(text, start, end, numbers[field]);
    }
    return field == Fields.TEXT && !isTextNamed ? Columns.bounds(start, end) : Columns.MISSING;
  }

  /** A paragraph holds more than whitespace, so this stays inside it. */
  private static int withoutLineEnd(byte[] text, int end) {
    int at = text[end - 1] == '\n' ? end - 1 : end;
    return text[at - 1] == '\r' ? at - 1 : at;
  }
}
