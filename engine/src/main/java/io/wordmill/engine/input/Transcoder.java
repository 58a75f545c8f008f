package io.wordmill.engine.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.codec.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Gives a whole stream in any charset as UTF-8. */
final class Transcoder extends BulkInputStream {
  private static final int BUFFER = 16 << 10;

  private final InputStream source;
  private final Encoding encoding;
  private final CharsetDecoder decoder;
  private final ByteBuffer input = ByteBuffer.allocate(BUFFER).limit(0);
  private final CharBuffer chars = CharBuffer.allocate(BUFFER);
  private ByteBuffer output = ByteBuffer.allocate(0);

  /** The place of the first byte in {@link #input}. */
  private Place place;

  private boolean sourceEnded;
  private boolean ended;

  Transcoder(InputStream source, Encoding encoding, Place place) {
    this.source = source;
    this.encoding = encoding;
    this.decoder = encoding.newDecoder();
    this.place = place;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    while (!output.hasRemaining()) {
      if (ended) {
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
    // A decoder writes both halves of a surrogate pair or neither, so no pair is cut here.
    CoderResult result = decoder.decode(input.flip(), chars.clear(), sourceEnded);
    if (result.isError()) {
      throw encoding.malformed(place.plus(input.position()));
    }
    ended = sourceEnded && result.isUnderflow() && decoder.flush(chars).isUnderflow();
    output = ByteBuffer.wrap(chars.flip().toString().getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
