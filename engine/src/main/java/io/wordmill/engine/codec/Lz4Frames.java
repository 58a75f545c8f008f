package io.wordmill.engine.codec;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongConsumer;
import net.jpountz.xxhash.StreamingXXHash32;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;

/**
 * The frames of the {@code lz4} tool, in any mix: standard, legacy and skippable.
 *
 * <p>lz4-java decodes the blocks, but its own frame reader refuses linked blocks. That of Commons
 * Compress takes them, but moves its whole window after every match. Neither reads legacy frames.
 */
final class Lz4Frames extends BulkInputStream {
  private static final int MAGIC = 0x184d2204;
  private static final int LEGACY_MAGIC = 0x184c2102;

  /** With any value in the lowest four bits. */
  private static final int SKIPPABLE_MAGIC = 0x184d2a50;

  private static final int LEGACY_BLOCK_BYTES = 8 << 20;

  // A frame's flags. The fixed ones are the version, a reserved bit, and "needs no dictionary".
  private static final int FIXED_FLAGS_MASK = 0xc3;
  private static final int FIXED_FLAGS = 0x40;
  private static final int INDEPENDENT_BLOCKS = 0x20;
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 0x08;
  private static final int CONTENT_CHECKSUM = 0x04;

  private enum Frame {
    NONE,
    STANDARD,
    LEGACY
  }

  private final BufferedInputStream stored;
  private final DataInputStream data;
  private final LongConsumer reserveWindow;
  private final XXHash32 hash = XXHashFactory.fastestInstance().hash32();
  private final StreamingXXHash32 contentHash =
      XXHashFactory.fastestInstance().newStreamingHash32(0);
  private final Lz4Blocks blocks = new Lz4Blocks();
  private ByteBuffer text = ByteBuffer.allocate(0);
  private Frame frame = Frame.NONE;
  private int flags;
  private int blockBytes;
  private long contentLeft;

  Lz4Frames(BufferedInputStream stored, LongConsumer reserveWindow) {
    this.reserveWindow = reserveWindow;
    this.stored = stored;
    this.data = new DataInputStream(stored);
  }

  /** Takes four bytes as a little-endian number. */
  static boolean isMagic(int value) {
    return value == MAGIC || value == LEGACY_MAGIC || (value & ~0xf) == SKIPPABLE_MAGIC;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    while (!text.hasRemaining()) {
      if (frame == Frame.STANDARD) {
        readBlock(readInt());
      } else if (isAtEnd()) {
        return -1;
      } else {
        readFrameOrLegacyBlock(readInt());
      }
    }
    int count = Math.min(length, text.remaining());
    text.get(into, at, count);
    return count;
  }

  /** A legacy block's length may start with zeros, so only four of them begin the padding. */
  private boolean isAtEnd() throws IOException {
    stored.mark(Integer.BYTES);
    boolean hasData = false;
    for (byte value : stored.readNBytes(Integer.BYTES)) {
      hasData |= value != 0;
    }
    stored.reset();
    return !hasData && Padding.endsFile(stored);
  }

  /** A legacy frame has no end mark. It ends at a magic number, which no block's length can be. */
  private void readFrameOrLegacyBlock(int value) throws IOException {
    if (value == MAGIC) {
      frame = Frame.STANDARD;
      readDescriptor();
    } else if (value == LEGACY_MAGIC) {
      frame = Frame.LEGACY;
      reserveBuffers(LEGACY_BLOCK_BYTES);
    } else if (isMagic(value)) {
      frame = Frame.NONE;
      stored.skipNBytes(Integer.toUnsignedLong(readInt()));
    } else {
      check(frame == Frame.LEGACY && value > 0 && value <= 2 * LEGACY_BLOCK_BYTES, "magic number");
      blocks.forgetHistory();
      blocks.load(data, value);
      text = blocks.decompress(LEGACY_BLOCK_BYTES);
    }
  }

  private void readDescriptor() throws IOException {
    flags = data.readUnsignedByte();
    byte[] descriptor = new byte[has(CONTENT_SIZE) ? 2 + Long.BYTES : 2];
    descriptor[0] = (byte) flags;
    data.readFully(descriptor, 1, descriptor.length - 1);
    check((flags & FIXED_FLAGS_MASK) == FIXED_FLAGS, "version");
    check(
        data.readByte() == (byte) (hash.hash(descriptor, 0, descriptor.length, 0) >> 8), "header");
    // The codes from 4 to 7 stand for 64 KiB, 256 KiB, 1 MiB and 4 MiB.
    int sizeCode = descriptor[1] >> 4;
    check(sizeCode >= 4, "block size");
    blockBytes = 1 << (8 + 2 * sizeCode);
    reserveBuffers(blockBytes);
    if (has(CONTENT_SIZE)) {
      contentLeft = ByteBuffer.wrap(descriptor).order(ByteOrder.LITTLE_ENDIAN).getLong(2);
    }
    contentHash.reset();
    blocks.forgetHistory();
  }

  /** The header is a length, whose sign bit says that the block is not compressed. */
  private void readBlock(int header) throws IOException {
    if (header == 0) {
      check(!has(CONTENT_CHECKSUM) || readInt() == contentHash.getValue(), "content checksum");
      check(!has(CONTENT_SIZE) || contentLeft == 0, "content size");
      frame = Frame.NONE;
      return;
    }
    int length = header & Integer.MAX_VALUE;
    check(length <= blockBytes, "block length");
    if (has(INDEPENDENT_BLOCKS)) {
      blocks.forgetHistory();
    }
    ByteBuffer block = blocks.load(data, length);
    check(!has(BLOCK_CHECKSUMS) || readInt() == hash.hash(block, 0), "block checksum");
    text = header < 0 ? blocks.takeAsItIs() : blocks.decompress(blockBytes);
    contentLeft -= text.remaining();
    if (has(CONTENT_CHECKSUM)) {
      contentHash.update(text.array(), text.position(), text.remaining());
    }
  }

  /** A block is held twice: as it is stored, and as text. */
  private void reserveBuffers(int bytesPerBlock) {
    reserveWindow.accept(2L * bytesPerBlock);
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private int readInt() throws IOException {
    return Integer.reverseBytes(data.readInt());
  }

  private static void check(boolean isRight, String what) throws IOException {
    if (!isRight) {
      throw new IOException("wrong " + what);
    }
  }

  @Override
  public void close() throws IOException {
    contentHash.close();
    stored.close();
  }
}
