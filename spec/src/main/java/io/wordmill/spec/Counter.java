package io.wordmill.spec;

/** The counters that the engine keeps. Their keys are stored in outputs and never change. */
public enum Counter {
  INPUT_FILES("inputFiles"),
  /** As stored, so before decompression. */
  INPUT_BYTES("inputBytes"),
  /**
   * Files and directories left out for their names or formats, apart from markers such as _SUCCESS.
   */
  SKIPPED_FILES("skippedFiles"),
  /** Bytes that were invalid in the encoding, and became U+FFFD. */
  REPLACED_BYTES("replacedBytes"),
  LINES("lines"),
  /** Lines with another number of fields than {@code tokenizer.fields}. */
  SKIPPED_LINES("skippedLines"),
  JSON_RECORDS("jsonRecords"),
  /** Records that were read one by one, apart from JSON's and the malformed ones. */
  RECORDS("records"),
  /** Records with bad bytes or syntax, left out under {@code onMalformed: Skip}. */
  SKIPPED_RECORDS("skippedRecords"),
  /** Rows of CSV files that lie above the header and are not blank, such as a title. */
  ROWS_ABOVE_HEADER("rowsAboveHeader"),
  /** Rows of CSV files with fewer cells than the header, as an unquoted line break leaves. */
  SHORT_ROWS("shortRows"),
  /** CSV and Parquet files that lack a column of {@code where} or {@code groupBy}. */
  FILES_WITHOUT_FIELD("filesWithoutField"),
  /** Records that did not pass {@code where}. */
  FILTERED_RECORDS("filteredRecords"),
  /** Bytes of growing files past their last whole line at planning, which were not read. */
  UNREAD_BYTES("unreadBytes"),
  RECORDS_WITHOUT_FIELD("recordsWithoutField"),
  /** Values in a field that are not text, such as objects. */
  SKIPPED_VALUES("skippedValues"),
  /** Occurrences of stop words, which are not among {@link #WORDS}. */
  STOP_WORDS("stopWords"),
  /** The sum of all counts, before {@code minCount} and {@code top}. */
  WORDS("words"),
  DISTINCT_WORDS("distinctWords"),
  /** Lines written, after {@code minCount} and {@code top}. */
  OUTPUT_WORDS("outputWords"),
  OUTPUT_BYTES("outputBytes"),
  /** Bytes that mappers staged for reducers. */
  SPILL_BYTES("spillBytes"),
  /** Bytes that did not fit in memory and went to local disk. */
  SCRATCH_BYTES("scratchBytes"),
  /** Times that a reducer found a spill damaged or missing, and used a second run of its task. */
  SPILLS_REMADE("spillsRemade");

  private final String key;

  Counter(String key) {
    this.key = key;
  }

  public String key() {
    return key;
  }
}
