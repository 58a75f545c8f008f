package io.wordmill.engine.read;

import io.wordmill.engine.codec.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Gives a whole stream in any charset as UTF-8. */
final class Transcoder extends BulkInputStream {
  private static final int BUFFER = 16 << 10;

  private final InputStream source;
  private final Decoder decoder;
  private final ByteBuffer input = ByteBuffer.allocate(BUFFER).limit(0);
  private ByteBuffer output = ByteBuffer.allocate(0);

  /** The place of the first byte in {@link #input}. */
  private Place place;

  private boolean sourceEnded;

  Transcoder(InputStream source, Decoder decoder, Place place) {
    this.source = source;
    this.decoder = decoder;
    this.place = place;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    while (!output.hasRemaining()) {
      if (decoder.hasEnded()) {
        return -1;
      }
      decodeMore();
    }
    int count = Math.min(length, output.remaining());
    output.get(into, at, count);
    return count;
  }

  private void decodeMore() throws IOException {
    place = place.plus(input.position());
    input.compact();
    if (!sourceEnded) {
      int count = source.readNBytes(input.array(), input.position(), input.remaining());
      input.position(input.position() + count);
      sourceEnded = input.hasRemaining();
    }
    output = ByteBuffer.wrap(decoder.decodeBuffer(input.flip(), sourceEnded, place));
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
