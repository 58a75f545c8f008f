package io.wordmill.engine.text;

import io.wordmill.engine.input.Chunk;
import io.wordmill.engine.input.Records;

/** Counts lines in chunks that were cut at any whitespace. */
final class Lines {
  private Lines() {}

  static int endingIn(Chunk chunk) {
    byte[] text = chunk.bytes();
    int lines = 0;
    for (int start = chunk.start(); start < chunk.end(); ) {
      int end = Records.LINES.end(text, start, chunk.end());
      if (end < chunk.end() || chunk.endsFile()) {
        lines++;
      }
      start = Records.LINES.next(text, end);
    }
    return lines;
  }
}
