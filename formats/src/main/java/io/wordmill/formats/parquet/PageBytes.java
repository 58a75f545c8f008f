package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;

import io.wordmill.engine.base.Bytes;

/** Bytes of a page that are read from the front. No read passes the end. */
final class PageBytes {
  /** Has {@link Bytes#PADDING} after the end. */
  final byte[] bytes;

  private final int end;
  private int position;

  PageBytes(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
  }

  int remaining() {
    return end - position;
  }

  /** Passes over so many bytes, and returns the index of the first. */
  int take(long length) {
    damagedUnless(length >= 0 && length <= end - position, "a page ends inside a value");
    int start = position;
    position += (int) length;
    return start;
  }

  PageBytes split(long length) {
    int start = take(length);
    return new PageBytes(bytes, start, position);
  }

  PageBytes copy() {
    return new PageBytes(bytes, position, end);
  }

  int readByte() {
    return bytes[take(1)] & 0xff;
  }

  int readInt() {
    return Bytes.getInt(bytes, take(Integer.BYTES));
  }

  long readVarint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw UnreadableFile.damaged("a number has too many bytes");
  }

  long readZigzag() {
    long value = readVarint();
    return (value >>> 1) ^ -(value & 1);
  }

  /** A number of up to 64 bits, lowest first, at a position in bits that the caller has checked. */
  long bitsAt(long bit, int width) {
    int index = (int) (bit >>> 3);
    int shift = (int) bit & 7;
    long value = Bytes.getLong(bytes, index) >>> shift;
    if (shift + width > Long.SIZE) {
      value |= (long) bytes[index + Long.BYTES] << (Long.SIZE - shift);
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }
}
