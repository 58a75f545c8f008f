package io.wordmill.engine.read;

import io.wordmill.spec.Compression;

/**
 * A position in a file's text, for messages.
 *
 * @param offset bytes of text, so after decompression
 * @param afterStored the stored byte from whose next compressed block the offset counts, or 0
 * @param line from 1, or 0 if lines are not being numbered
 */
public record Place(String path, long offset, long afterStored, long line) {
  Place plus(long bytes) {
    return new Place(path, offset + bytes, afterStored, line);
  }

  public Place plusLines(long lines) {
    return line == 0 ? this : new Place(path, offset, afterStored, line + lines);
  }

  @Override
  public String toString() {
    String place = (line == 0 ? "" : "line " + line + " of ") + path + " at offset " + offset;
    if (afterStored > 0) {
      return place + " of the text of the blocks after byte " + afterStored;
    }
    return Compression.ofFile(path) == Compression.None ? place : place + " of its text";
  }
}
