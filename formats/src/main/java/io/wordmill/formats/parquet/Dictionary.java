package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;

import io.wordmill.engine.base.Bytes;
import java.io.IOException;

/** The distinct values of a column in one row group. They stay in their page. */
final class Dictionary {
  private final byte[] bytes;
  private final int size;
  private final int width;

  /** Where each value's length is, if the values differ in length. */
  private final int[] offsets;

  /** The page must start its array. */
  Dictionary(PageBytes page, int size, int width, Buffers buffers) throws IOException {
    boolean hasLengths = width == Column.ANY_WIDTH;
    damagedUnless(
        size >= 0 && size <= page.remaining() / (hasLengths ? Integer.BYTES : width),
        "a dictionary has too few values");
    this.bytes = page.bytes;
    this.size = size;
    this.width = width;
    this.offsets = buffers.newInts(hasLengths ? size : 0);
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = page.take(Integer.BYTES);
      page.take(Bytes.getInt(bytes, offsets[i]));
    }
  }

  void get(int index, Value into) {
    damagedUnless(index >= 0 && index < size, "a value is not in its dictionary");
    if (width == Column.ANY_WIDTH) {
      into.set(bytes, offsets[index] + Integer.BYTES, Bytes.getInt(bytes, offsets[index]));
    } else {
      into.set(bytes, index * width, width);
    }
  }

  long indexBytes() {
    return (long) Integer.BYTES * offsets.length;
  }
}
