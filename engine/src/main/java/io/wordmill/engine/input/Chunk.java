package io.wordmill.engine.input;

import io.wordmill.engine.count.WordSink;
import io.wordmill.spec.Limits;
import java.util.Arrays;

/** Whole words or records from one file, in one thread's reused and padded buffer. */
public final class Chunk {
  /** What is read at a time: it stays in a core's own cache while it is checked and split. */
  static final int BYTES = 256 << 10;

  private static final int USUAL_CAPACITY = 2 * BYTES;

  byte[] bytes = new byte[0];
  int start;
  int end;

  /** The place of {@code bytes[0]}. */
  Place origin = new Place("", 0, 0);

  boolean endsFile;

  Chunk() {}

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public boolean endsFile() {
    return endsFile;
  }

  /** Where in its file an index of {@link #bytes} is. */
  public Place placeOf(int index) {
    return origin.plus(index);
  }

  /** Makes room for so many bytes and their padding, and keeps the content. */
  void reserve(int length) {
    if (length + WordSink.PADDING > bytes.length) {
      int doubled = Math.min(2 * bytes.length, Limits.LINE_BYTES + USUAL_CAPACITY);
      bytes = Arrays.copyOf(bytes, Math.max(length + WordSink.PADDING, doubled));
    }
  }

  /** Starts over with these bytes, and lets go of a buffer that one long line needed. */
  void reset(byte[] content) {
    if (bytes.length > 4 * USUAL_CAPACITY) {
      bytes = new byte[0];
    }
    reserve(content.length);
    System.arraycopy(content, 0, bytes, 0, content.length);
    start = 0;
    end = content.length;
  }
}
