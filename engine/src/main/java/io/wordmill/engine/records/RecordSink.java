package io.wordmill.engine.records;

import io.wordmill.engine.read.Records;

/** Takes one thread's records. It may change their bytes. */
public interface RecordSink {
  /**
   * Takes padded text that divides into these lines, all of which count.
   *
   * @return the number of lines, or 0 if there was no need to find them
   */
  int acceptText(String path, Records lines, byte[] text, int from, int limit);

  void accept(RecordBatch batch);

  /**
   * Whether each token of a record is one word as it stands, and no record is tested or grouped.
   */
  boolean takesTokens();

  /**
   * Takes the one token of so many records. The others have no text. The bytes must stay as they
   * are until the next {@link #accept}.
   */
  void acceptTokens(String path, byte[] text, int[] bounds, int tokens, int records);

  /** Whether {@code where} has a test on a field. */
  boolean tests(int field);

  /** Whether a field's only value passes. If it does not, its record counts as filtered out. */
  boolean admits(int field, byte[] text, int start, int end);

  /** Drops buffers that have grown for a record of megabytes. */
  void shrink();
}
