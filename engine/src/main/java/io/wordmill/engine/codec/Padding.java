package io.wordmill.engine.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The zeros that tapes and block devices leave after the last stream of a file. Zeros with data
 * after them are damage, since they may have replaced whole streams.
 */
final class Padding {
  private Padding() {}

  /** Between two streams: whether the file ends here, perhaps after zeros, which are consumed. */
  static boolean endsFile(BufferedInputStream in) throws IOException {
    long zeros = skipZeros(in);
    boolean isAtEnd = peek(in) < 0;
    refuseIf(zeros > 0 && !isAtEnd);
    return isAtEnd;
  }

  /** The same, for a reader that has read ahead into a buffer. */
  static boolean endsFile(ByteBuffer readAhead, BufferedInputStream in) throws IOException {
    if (readAhead.hasRemaining() && readAhead.get(readAhead.position()) != 0) {
      return false;
    }
    boolean hasZeros = readAhead.hasRemaining();
    while (readAhead.hasRemaining()) {
      refuseIf(readAhead.get() != 0);
    }
    boolean isAtEnd = endsFile(in);
    refuseIf(hasZeros && !isAtEnd);
    return isAtEnd;
  }

  static void refuseIf(boolean dataFollows) throws IOException {
    if (dataFollows) {
      throw new IOException("data follows the padding");
    }
  }

  /** Returns how many zeros there were. */
  static long skipZeros(BufferedInputStream in) throws IOException {
    long zeros = 0;
    for (; peek(in) == 0; zeros++) {
      in.skipNBytes(1);
    }
    return zeros;
  }

  /** The next byte, which stays unread, or -1 at the end. */
  static int peek(BufferedInputStream in) throws IOException {
    in.mark(1);
    int next = in.read();
    in.reset();
    return next;
  }
}
