package io.wordmill.engine.output;

import io.wordmill.engine.merge.WordCount;
import org.jspecify.annotations.Nullable;

/** A text format for counts. In a grouped one, each word is a {@link GroupKey}. */
public interface RecordFormat extends RecordEncoder {
  /** Reads one record without its line end. Returns null if it is not in this format. */
  @Nullable WordCount parse(byte[] record);

  /** Whether a line end between double quotes is part of a word. */
  default boolean quotesLineEnds() {
    return false;
  }
}
