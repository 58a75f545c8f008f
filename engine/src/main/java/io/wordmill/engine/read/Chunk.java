package io.wordmill.engine.read;

import io.wordmill.engine.base.Bytes;
import io.wordmill.spec.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Whole words or records from one file, in one thread's reused and padded buffer. */
public final class Chunk {
  /** What is read at a time: it stays in a core's own cache while it is checked and split. */
  public static final int BYTES = 256 << 10;

  private static final int USUAL_CAPACITY = 2 * BYTES;

  /** A buffer past this size counts against the memory budget, and is not kept for reuse. */
  private static final int LONG_BYTES = 4 * USUAL_CAPACITY;

  private final ReadMemory.Line claim;

  byte[] bytes = new byte[0];
  int start;
  int end;

  /** The offset of {@code bytes[0]}, with the line of {@code bytes[start]}. */
  Place origin = new Place("", 0, 0, 0);

  boolean startsFile;
  boolean endsFile;
  boolean isValid = true;
  boolean holdsElements;

  public Chunk(Reading reading) {
    this.claim = reading.memory().new Line();
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** False only under {@code onMalformed: Skip}, which leaves invalid UTF-8 in the chunk. */
  public boolean isValid() {
    return isValid;
  }

  /** Whether its JSON values are the elements of an array that {@link JsonArrays} has opened. */
  public boolean holdsElements() {
    return holdsElements;
  }

  public boolean startsFile() {
    return startsFile;
  }

  public boolean endsFile() {
    return endsFile;
  }

  /** The offset of an index of {@link #bytes} in its file, with the chunk's first line. */
  public Place placeOf(int index) {
    return origin.plus(index);
  }

  /** Whether this holds a word or a line of megabytes. Keep nothing that was made from it. */
  public boolean isLong() {
    return bytes.length > LONG_BYTES;
  }

  /** Makes room for so many bytes and their padding, and keeps the content. It may wait. */
  public void reserve(int length) throws IOException {
    if (length + Bytes.PADDING > bytes.length) {
      int doubled = Math.min(2 * bytes.length, Limits.LINE_BYTES + USUAL_CAPACITY);
      int capacity = Math.max(length + Bytes.PADDING, doubled);
      if (capacity > LONG_BYTES) {
        claim.growTo(capacity);
      }
      bytes = Arrays.copyOf(bytes, capacity);
    }
  }

  /** Starts over with these bytes. */
  void reset(List<byte[]> buffers) throws IOException {
    int length = 0;
    for (byte[] buffer : buffers) {
      length += buffer.length;
    }
    if (isLong() && length + Bytes.PADDING > bytes.length) {
      // Do not hold a long line a third time while it is copied.
      bytes = new byte[0];
    }
    reserve(length);
    start = 0;
    end = 0;
    for (byte[] buffer : buffers) {
      System.arraycopy(buffer, 0, bytes, end, buffer.length);
      end += buffer.length;
    }
  }

  /** Gives back the memory of a long line. Call this before any wait for the next chunk. */
  public void release() {
    if (isLong()) {
      bytes = new byte[0];
    }
    claim.release();
  }
}
