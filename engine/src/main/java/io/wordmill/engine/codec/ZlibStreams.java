package io.wordmill.engine.codec;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Hadoop's {@code .deflate}: zlib streams, one after another. The JDK's reader stops after one. */
final class ZlibStreams extends BulkInputStream {
  private final BufferedInputStream stored;
  private final Inflater inflater = new Inflater();
  private final ByteBuffer input = ByteBuffer.allocate(64 << 10).limit(0);

  ZlibStreams(BufferedInputStream stored) {
    this.stored = stored;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      if (!input.hasRemaining()) {
        input.clear().limit(stored.readNBytes(input.array(), 0, input.capacity()));
      }
      boolean storedEnded = !input.hasRemaining();
      if (inflater.finished()) {
        if (Padding.endsFile(input, stored)) {
          return -1;
        }
        inflater.reset();
      }
      inflater.setInput(input);
      try {
        count = inflater.inflate(into, at, length);
      } catch (DataFormatException e) {
        throw new IOException(e);
      }
      if (count == 0 && !inflater.finished() && (storedEnded || inflater.needsDictionary())) {
        throw new EOFException("the zlib stream is not complete");
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    stored.close();
  }
}
