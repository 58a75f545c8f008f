package io.wordmill.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns bytes of any charset into valid UTF-8, and counts those that it replaces. It works in small
 * buffers, so that a long line is never held as chars. For one thread.
 */
final class Decoder {
  /** Never valid in UTF-8. It marks invalid input for the reader that skips its record. */
  private static final byte INVALID = (byte) 0xff;

  private final Encoding encoding;
  private final Reading reading;
  private final CharsetDecoder decoder;
  private final CharBuffer chars = CharBuffer.allocate(16 << 10);
  private boolean ended;

  /** The line ends that were decoded, if the place has a line. */
  private long lines;

  private char previous;

  Decoder(Encoding encoding, Reading reading) {
    this.encoding = encoding;
    this.reading = reading;
    this.decoder = encoding.charset().newDecoder();
  }

  /** Part of a chunk, as a text of its own. */
  List<byte[]> decodeAll(Chunk chunk, int start, int end) {
    decoder.reset();
    ended = false;
    ByteBuffer input = ByteBuffer.wrap(chunk.bytes, start, end - start);
    List<byte[]> buffers = new ArrayList<>();
    do {
      buffers.add(decodeBuffer(input, true, chunk.origin));
    } while (!ended);
    return buffers;
  }

  /**
   * Decodes as much of the input as makes one buffer.
   *
   * @param isLast whether the text ends with this input
   * @param origin the place of the input's index 0
   */
  byte[] decodeBuffer(ByteBuffer input, boolean isLast, Place origin) {
    // A decoder writes both halves of a surrogate pair or neither, so no pair is cut here.
    CoderResult result = decoder.decode(input, chars.clear(), isLast);
    if (result.isError() && encoding.skips()) {
      input.position(input.position() + result.length());
      byte[] text = chars.flip().toString().getBytes(UTF_8);
      return ByteBuffer.allocate(text.length + 1).put(text).put(INVALID).array();
    }
    if (origin.line() > 0) {
      countLines();
    }
    long replaced = 0;
    while (result.isError() && chars.hasRemaining()) {
      if (!encoding.replaces()) {
        throw encoding.malformed(origin.plus(input.position()).plusLines(lines));
      }
      replaced += result.length();
      input.position(input.position() + result.length());
      result = decoder.decode(input, chars.put(decoder.replacement()), isLast);
    }
    if (replaced > 0) {
      reading.addReplaced(replaced);
    }
    ended = isLast && result.isUnderflow() && decoder.flush(chars).isUnderflow();
    return chars.flip().toString().getBytes(UTF_8);
  }

  /** Whether the last buffer ended the text. */
  boolean hasEnded() {
    return ended;
  }

  private void countLines() {
    for (int i = 0; i < chars.position(); i++) {
      char next = chars.get(i);
      lines += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
      previous = next;
    }
  }
}
