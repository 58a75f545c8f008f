package io.wordmill.engine.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.read.TooLong;
import io.wordmill.engine.read.Utf8;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Records of one file, as the bounds of their fields' values in one padded array. A thread reuses
 * one batch, so nothing is allocated for a record.
 *
 * <p>A record is a list of entries, in any order of fields. A field may have any number of values.
 */
public final class RecordBatch {
  /** In place of an entry's start: the field is a list with no elements. */
  public static final int EMPTY_LIST = -1;

  /** In place of an entry's start: see {@link #endElement}. */
  public static final int END_OF_ELEMENT = -2;

  /** In place of the field of an entry that was withdrawn. */
  private static final int NO_FIELD = -2;

  private static final int FULL_ENTRIES = 4096;
  private static final int MAX_RECORD_ENTRIES = 4_000_000;

  private static final int FIELD = 0;
  private static final int START = 1;
  private static final int END = 2;
  private static final int STRIDE = 3;

  private final RecordTally tally;
  private final Input.OnMalformed onMalformed;

  /** Holds the values that are copied in. The engine's own readers leave theirs in their chunk. */
  private final Chunk copies;

  private byte[] bytes = {};
  private int length;
  private int[] entries = new int[STRIDE * 64];
  private int size;
  private int[] recordEnds = new int[64];
  private long[] numbers = new long[64];
  private int records;
  private int recordStart;
  private int recordStartByte;
  private String path = "";
  private String unit = "record";
  private boolean dividesIntoLines;
  private boolean continuesRecord;
  private boolean hasTokens;
  private boolean isTested;

  RecordBatch(RecordTally tally, Input.OnMalformed onMalformed, Reading reading) {
    this.tally = tally;
    this.onMalformed = onMalformed;
    this.copies = new Chunk(reading);
  }

  /** Copies one value of a field into the current record. It need not be valid UTF-8. */
  public void add(int field, byte[] source, int from, int to) throws IOException {
    if ((long) length - recordStartByte + to - from > Limits.LINE_BYTES) {
      throw TooLong.record("a " + unit + " of " + path, "break it up, or leave the file out");
    }
    int start = append(source, from, to);
    addBounds(field, start, length);
    // This keeps the bytes of two invalid values from forming one valid character.
    bytes[length++] = '\n';
  }

  public void add(int field, String value) throws IOException {
    byte[] encoded = value.getBytes(UTF_8);
    add(field, encoded, 0, encoded.length);
  }

  /** The field exists but is null, which reads as the empty text. */
  public void addNull(int field) {
    tally.see(field);
  }

  public void addEmptyList(int field) {
    tally.see(field);
    addEntry(field, EMPTY_LIST, 0);
  }

  /**
   * Ends an element of a list that holds both this field and the text. The field's values in an
   * element then go only with the text in that element.
   */
  public void endElement(int field) {
    addEntry(field, END_OF_ELEMENT, 0);
  }

  /** Counts a value that is left out because it is not text. */
  public void skipValue() {
    tally.skipValue();
  }

  public void skipRowsAboveHeader(int rows) {
    tally.skipRowsAboveHeader(rows);
  }

  /** Call this once for a file, however many ranges it has. */
  public void noteFileWithoutField() {
    tally.noteFileWithoutField();
  }

  public void noteShortRow() {
    tally.noteShortRow();
  }

  /** Takes the record's line or row, from 1, for messages. */
  public void endRecord(long number) {
    if (records == recordEnds.length) {
      recordEnds = Arrays.copyOf(recordEnds, 2 * records);
      numbers = Arrays.copyOf(numbers, 2 * records);
    }
    numbers[records] = number;
    recordEnds[records++] = size;
    recordStart = size;
    recordStartByte = length;
  }

  /** In place of {@link #endRecord}: fails the job, or skips the record if the spec says so. */
  public void malformed(long number, String problem) {
    if (onMalformed != Input.OnMalformed.Skip) {
      throw new JobException(
          Reason.MalformedInput, unit + " " + number + " of " + path + " " + problem);
    }
    skipRecord();
  }

  /**
   * Says what messages call a record of this file, such as "row", and which fields the file has.
   */
  public void describe(String recordName, List<String> fieldNames) {
    unit = recordName;
    fieldNames.forEach(tally::name);
  }

  public boolean isFull() {
    return size >= FULL_ENTRIES || records >= FULL_ENTRIES || length >= Chunk.BYTES;
  }

  public String path() {
    return path;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int records() {
    return records;
  }

  /** The index after the last entry of a record, where the next record's entries start. */
  public int endOf(int record) {
    return recordEnds[record];
  }

  public int field(int entry) {
    return entries[STRIDE * entry + FIELD];
  }

  /** Negative for an entry that is not a value. */
  public int start(int entry) {
    return entries[STRIDE * entry + START];
  }

  public int end(int entry) {
    return entries[STRIDE * entry + END];
  }

  /** Whether a text may have several lines. A record of a recordDelimiter counts as one. */
  public boolean dividesIntoLines() {
    return dividesIntoLines;
  }

  /** Whether this is more of the record in the last batch, as a file record comes in chunks. */
  public boolean continuesRecord() {
    return continuesRecord;
  }

  /** Whether {@link RecordSink#admits} has passed every field that is tested. */
  public boolean isTested() {
    return isTested;
  }

  /** Whether each text is known to be one token: not empty, and without whitespace. */
  public boolean hasTokens() {
    return hasTokens;
  }

  /** Whether this holds a record of megabytes. Keep nothing that was made from it. */
  public boolean isLong() {
    return copies.isLong();
  }

  void startCopies(String file, String recordName) {
    start(file, copies.bytes(), true);
    unit = recordName;
  }

  void start(String file, byte[] text, boolean hasLines) {
    path = file;
    bytes = text;
    dividesIntoLines = hasLines;
    continuesRecord = false;
    hasTokens = false;
    isTested = false;
    clear();
  }

  void markTokens() {
    hasTokens = true;
  }

  void markTested() {
    isTested = true;
  }

  void continueRecord() {
    continuesRecord = true;
  }

  void clear() {
    length = 0;
    size = 0;
    records = 0;
    recordStart = 0;
    recordStartByte = 0;
  }

  void release() {
    copies.release();
    bytes = copies.bytes();
    if (entries.length > STRIDE * 16 * FULL_ENTRIES) {
      entries = new int[STRIDE * FULL_ENTRIES];
    }
  }

  String unit() {
    return unit;
  }

  int size() {
    return size;
  }

  /** The first entry of the current record. */
  int recordStart() {
    return recordStart;
  }

  /** Adds a value that already lies in the array. */
  void addBounds(int field, int start, int end) {
    tally.see(field);
    addEntry(field, start, end);
  }

  void addEntry(int field, int start, int end) {
    if (STRIDE * size == entries.length) {
      grow();
    }
    entries[STRIDE * size + FIELD] = field;
    setBounds(size++, start, end);
  }

  void setBounds(int entry, int start, int end) {
    entries[STRIDE * entry + START] = start;
    entries[STRIDE * entry + END] = end;
  }

  void withdraw(int entry) {
    entries[STRIDE * entry + FIELD] = NO_FIELD;
  }

  void skipRecord() {
    size = recordStart;
    length = recordStartByte;
    tally.skipRecord();
  }

  /** Does what {@code onMalformed} says about copied values that are not valid UTF-8. */
  void checkUtf8(Reading reading) throws IOException {
    if (length == 0 || Utf8.isValid(bytes, 0, length)) {
      return;
    }
    int all = records;
    records = 0;
    size = 0;
    for (int record = 0, from = 0; record < all; record++) {
      int to = recordEnds[record];
      recordStart = size;
      recordStartByte = length;
      if (keepIfValid(from, to, reading)) {
        endRecord(numbers[record]);
      } else {
        malformed(
            numbers[record],
            "is not valid UTF-8: set "
                + Input.ON_MALFORMED
                + " to Replace or Skip; or, for CSV, set "
                + Input.ENCODING);
      }
      from = to;
    }
  }

  /** Moves entries down to the current record, and replaces invalid bytes if that is allowed. */
  private boolean keepIfValid(int from, int to, Reading reading) throws IOException {
    for (int entry = from; entry < to; entry++) {
      int start = start(entry);
      int end = end(entry);
      if (start >= 0 && !Utf8.isValidPart(bytes, start, end)) {
        if (onMalformed != Input.OnMalformed.Replace) {
          return false;
        }
        List<byte[]> replaced = reading.replaceInvalid(copies, start, end);
        start = length;
        for (byte[] buffer : replaced) {
          append(buffer, 0, buffer.length);
        }
        end = length;
      }
      addEntry(field(entry), start, end);
    }
    return true;
  }

  /** Returns where the copy starts. */
  private int append(byte[] source, int from, int to) throws IOException {
    int start = length;
    length += to - from;
    copies.reserve(length + 1);
    bytes = copies.bytes();
    System.arraycopy(source, from, bytes, start, to - from);
    return start;
  }

  private void grow() {
    if (size - recordStart >= MAX_RECORD_ENTRIES) {
      throw new JobException(
          Reason.LimitExceeded,
          "a "
              + unit
              + " of "
              + path
              + " is past the limit of "
              + MAX_RECORD_ENTRIES
              + " values in the fields that are read: break it up");
    }
    entries = Arrays.copyOf(entries, STRIDE * Math.min(2 * size, recordStart + MAX_RECORD_ENTRIES));
  }
}
