package io.wordmill.engine.output;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.spec.Output;
import org.jspecify.annotations.Nullable;

/** Writes records straight into a buffer, and parses them. Safe for many threads. */
public interface RecordFormat {
  static RecordFormat of(Output.Format format, @Nullable String separator) {
    return switch (format) {
      case Tsv -> new TsvFormat(separator == null ? "\t" : separator);
      case Csv -> new CsvFormat();
      case Jsonl -> new JsonlFormat();
    };
  }

  /** What each file starts with. */
  byte[] header();

  /** The most bytes that the record of a word of this length can take. */
  int maxLength(int wordLength);

  /** Writes one record at a position with room for {@link #maxLength}, and returns its end. */
  int write(byte[] word, int length, long count, byte[] into, int at);

  /** Reads one record without its line end. Returns null if it is not in this format. */
  @Nullable WordCount parse(byte[] record);

  /** Whether a line end between double quotes is part of a word. */
  default boolean quotesLineEnds() {
    return false;
  }
}
