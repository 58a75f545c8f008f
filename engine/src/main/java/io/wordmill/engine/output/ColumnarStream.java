package io.wordmill.engine.output;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.GroupKey;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Lets columnar parts share the ordered output of text parts. Merge threads buffer their records
 * with {@link #ENCODER}, and this stream decodes each whole buffer into rows.
 */
final class ColumnarStream extends OutputStream {
  static final RecordEncoder ENCODER =
      new RecordEncoder() {
        @Override
        public byte[] header() {
          return new byte[0];
        }

        @Override
        public int maxLength(int keyLength) {
          return KEY_OFFSET + keyLength;
        }

        @Override
        public int write(byte[] key, int length, long count, byte[] into, int at) {
          Bytes.putLong(into, at, count);
          Bytes.putInt(into, at + Long.BYTES, length);
          System.arraycopy(key, 0, into, at + KEY_OFFSET, length);
          return at + KEY_OFFSET + length;
        }
      };

  /** A record is its count, the length of its key, and the key. */
  private static final int KEY_OFFSET = Long.BYTES + Integer.BYTES;

  private final ColumnarFormat.Writer rows;
  private final boolean isGrouped;

  ColumnarStream(ColumnarFormat.Writer rows, boolean isGrouped) {
    this.rows = rows;
    this.isGrouped = isGrouped;
  }

  @Override
  public void write(int value) {
    throw new UnsupportedOperationException("only whole records can be written");
  }

  @Override
  public void write(byte[] records, int start, int length) throws IOException {
    for (int at = start; at < start + length; ) {
      long count = Bytes.getLong(records, at);
      int end = at + KEY_OFFSET + Bytes.getInt(records, at + Long.BYTES);
      byte[] key = Arrays.copyOfRange(records, at + KEY_OFFSET, end);
      rows.add(
          isGrouped
              ? new ColumnarFormat.Row(GroupKey.group(key), GroupKey.word(key, key.length), count)
              : new ColumnarFormat.Row(null, key, count));
      at = end;
    }
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
