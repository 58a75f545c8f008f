package io.wordmill.engine.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.SingleXZInputStream;

/** xz streams, one after another. Each dictionary is reserved before it is allocated. */
final class XzStreams extends BulkInputStream {
  /** The format allows zeros between streams too, in groups of this many. */
  private static final int PADDING_UNIT = 4;

  private final BufferedInputStream stored;
  private final ArrayCache arrays;
  private SingleXZInputStream stream;

  XzStreams(BufferedInputStream stored, LongConsumer reserveWindow) throws IOException {
    this.stored = stored;
    this.arrays =
        new ArrayCache() {
          @Override
          public byte[] getByteArray(int size, boolean fillWithZeros) {
            reserveWindow.accept(size);
            return new byte[size];
          }
        };
    this.stream = new SingleXZInputStream(stored, arrays);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = stream.read(into, at, length);
    while (count < 0) {
      long zeros = Padding.skipZeros(stored);
      if (Padding.peek(stored) < 0) {
        return -1;
      }
      Padding.refuseIf(zeros % PADDING_UNIT != 0);
      stream = new SingleXZInputStream(stored, arrays);
      count = stream.read(into, at, length);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
