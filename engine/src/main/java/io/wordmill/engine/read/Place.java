package io.wordmill.engine.read;

import io.wordmill.spec.Compression;

/**
 * A position in a file's text, for messages.
 *
 * @param offset bytes of text, so after decompression
 * @param afterStored the stored byte from whose next compressed block the offset counts, or 0
 */
public record Place(String path, long offset, long afterStored) {
  Place plus(long bytes) {
    return new Place(path, offset + bytes, afterStored);
  }

  @Override
  public String toString() {
    String place = path + " at offset " + offset;
    if (afterStored > 0) {
      return place + " of the text of the blocks after byte " + afterStored;
    }
    return Compression.ofFile(path) == Compression.None ? place : place + " of its text";
  }
}
