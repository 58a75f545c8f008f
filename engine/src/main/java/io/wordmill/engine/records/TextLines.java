package io.wordmill.engine.records;

import io.wordmill.engine.read.Boundaries;
import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Records;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;

/** Plain text: all of each record is counted. */
record TextLines(Records records) implements InputFormat {
  @Override
  public Boundaries recordBoundaries() {
    return records;
  }

  /** A line ends in whitespace, but a delimiter may span it. */
  @Override
  public boolean canCutInsideRecords() {
    return records instanceof Records.Lines;
  }

  @Override
  public Reader newReader(boolean countLines) {
    return new Reader() {
      private long lines;

      @Override
      public void read(Chunk chunk, TextSink sink) {
        int found = sink.accept(records, chunk.bytes(), chunk.start(), chunk.end());
        lines += found == 0 && countLines ? linesEndingIn(chunk) : found;
      }

      @Override
      public Counters counters() {
        return countLines ? Counters.NONE.plus(Counter.LINES, lines) : Counters.NONE;
      }
    };
  }

  @Override
  public void check(Counters mapped) {}

  private int linesEndingIn(Chunk chunk) {
    int count = 0;
    for (int start = chunk.start(); start < chunk.end(); ) {
      int end = records.end(chunk.bytes(), start, chunk.end());
      count += end < chunk.end() || chunk.endsFile() ? 1 : 0;
      start = records.next(chunk.bytes(), end);
    }
    return count;
  }
}
