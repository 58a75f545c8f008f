package io.wordmill.engine.records;

import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Records;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;

/** Text of which every line counts, so that no record needs to be looked at. */
final class PlainText implements ChunkReader {
  private final Records records;
  private final boolean countLines;
  private final RecordSink sink;
  private long lines;

  PlainText(Records records, boolean countLines, RecordSink sink) {
    this.records = records;
    this.countLines = countLines;
    this.sink = sink;
  }

  @Override
  public void handle(Chunk chunk) {
    int found =
        sink.acceptText(
            chunk.placeOf(0).path(), records, chunk.bytes(), chunk.start(), chunk.end());
    lines += found == 0 && countLines ? linesEndingIn(chunk) : found;
    if (chunk.isLong()) {
      sink.shrink();
    }
  }

  @Override
  public Counters counters() {
    return countLines ? Counters.NONE.plus(Counter.LINES, lines) : Counters.NONE;
  }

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
