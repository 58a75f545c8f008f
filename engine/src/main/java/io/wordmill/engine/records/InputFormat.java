package io.wordmill.engine.records;

import io.wordmill.engine.read.Boundaries;
import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Records;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;

/** How a file holds records, and which of their text is counted. */
public sealed interface InputFormat permits TextLines, JsonLines {
  static InputFormat of(CountSpec spec) {
    Records records = Records.of(spec);
    String field = spec.getOrNull(Input.JSON_FIELD);
    return field == null
        ? new TextLines(records)
        : new JsonLines(records, field, spec.get(Input.ON_MALFORMED));
  }

  /** Takes the text of records. */
  @FunctionalInterface
  interface TextSink {
    /**
     * Takes padded text that divides into these lines, and may change it.
     *
     * @return the number of lines, or 0 if there was no need to find them
     */
    int accept(Records lines, byte[] text, int from, int limit);
  }

  /** Finds the text in one thread's chunks. */
  interface Reader {
    void read(Chunk chunk, TextSink sink);

    Counters counters();
  }

  /** Where a file can be cut, if the tokenizer needs whole lines. */
  Boundaries recordBoundaries();

  /** Whether a file can also be cut at any whitespace, if the tokenizer allows it. */
  boolean canCutInsideRecords();

  /** {@code countLines} asks for the number of lines even where nothing needs to find them. */
  Reader newReader(boolean countLines);

  /** Fails a job whose counters show that the format's options do not suit its input. */
  void check(Counters mapped);
}
