package io.wordmill.formats.parquet;

import io.wordmill.engine.base.Bytes;

/** One value of a column in its PLAIN form, in a page or in a buffer of its own. It is reused. */
final class Value {
  private final byte[] number = new byte[Long.BYTES + Bytes.PADDING];

  byte[] bytes = number;
  int start;
  int end;

  void set(byte[] bytes, int start, int length) {
    this.bytes = bytes;
    this.start = start;
    this.end = start + length;
  }

  void setNumber(long value, int length) {
    Bytes.putLong(number, 0, value);
    set(number, 0, length);
  }

  /** For a value of four or eight bytes. */
  long asLong() {
    return end - start == Integer.BYTES ? Bytes.getInt(bytes, start) : Bytes.getLong(bytes, start);
  }
}
