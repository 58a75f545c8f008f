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

  /** Drops buffers that have grown for a record of megabytes. */
  void shrink();
}
