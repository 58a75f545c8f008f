package io.wordmill.engine.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongConsumer;

/**
 * Zstandard frames, one after another. The library's own stream hides where a frame starts, which
 * is where its window can be reserved before the library allocates it.
 */
final class ZstdFrames extends BulkInputStream {
  private static final int MAGIC = 0xfd2fb528;
  private static final int LONGEST_HEADER = 18;
  private static final int SINGLE_SEGMENT = 0x20;

  /** Accepts what {@code zstd --long=31} writes. */
  private static final int MAX_WINDOW_LOG = 31;

  private final BufferedInputStream stored;
  private final LongConsumer reserveWindow;
  private final ZstdDecompressCtx decoder = new ZstdDecompressCtx().setLongMax(MAX_WINDOW_LOG);
  private final ByteBuffer input = ByteBuffer.allocate(128 << 10).limit(0);
  private boolean sawFrame;
  private boolean isInFrame;

  ZstdFrames(BufferedInputStream stored, LongConsumer reserveWindow) {
    this.stored = stored;
    this.reserveWindow = reserveWindow;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    ByteBuffer text = ByteBuffer.wrap(into, at, length);
    while (text.position() == at && length > 0) {
      if (input.remaining() < LONGEST_HEADER) {
        refill();
      }
      if (!isInFrame) {
        if (sawFrame && Padding.endsFile(input, stored)) {
          return -1;
        }
        reserveWindow.accept(windowBytes(input.slice().order(ByteOrder.LITTLE_ENDIAN)));
        sawFrame = true;
      }
      boolean storedEnded = !input.hasRemaining();
      isInFrame = !decoder.decompressByteBufferStream(text, input);
      if (isInFrame && storedEnded && text.position() == at) {
        throw new EOFException("a frame is cut short");
      }
    }
    return text.position() - at;
  }

  private void refill() throws IOException {
    input.compact();
    int count = stored.readNBytes(input.array(), input.position(), input.remaining());
    input.position(input.position() + count).flip();
  }

  /** RFC 8878, section 3.1.1.1. A skippable frame has none, and the library reports bad headers. */
  private static long windowBytes(ByteBuffer header) {
    if (header.remaining() < Integer.BYTES + 2 || header.getInt() != MAGIC) {
      return 0;
    }
    long content = Zstd.getFrameContentSize(header.array(), header.arrayOffset(), header.limit());
    if ((header.get() & SINGLE_SEGMENT) != 0) {
      return Math.max(content, 0);
    }
    int descriptor = Byte.toUnsignedInt(header.get());
    long base = 1L << (10 + (descriptor >> 3));
    long window = base + base / 8 * (descriptor & 7);
    return content < 0 ? window : Math.min(window, content);
  }

  @Override
  public void close() throws IOException {
    decoder.close();
    stored.close();
  }
}
