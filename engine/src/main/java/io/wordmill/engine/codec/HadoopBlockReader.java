package io.wordmill.engine.codec;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Reads Hadoop's framing. A frame is the length of its text, then blocks that add up to that, each
 * after its own stored length. Lengths are big-endian ints. There is no checksum and no trailer.
 */
final class HadoopBlockReader extends BulkInputStream {
  /** Neither format expands a block by more, so a damaged length cannot claim much memory. */
  private static final long MOST_EXPANSION = 255;

  /** Hadoop's blocks are 256 KiB unless configured otherwise. */
  private static final int LONGEST_BLOCK = 64 << 20;

  private final BlockCodec codec;
  private final BufferedInputStream stored;
  private final DataInputStream data;
  private ByteBuffer text = ByteBuffer.allocate(0);
  private int leftInFrame;

  HadoopBlockReader(BlockCodec codec, BufferedInputStream stored) {
    this.codec = codec;
    this.stored = stored;
    this.data = new DataInputStream(stored);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    while (!text.hasRemaining()) {
      if (leftInFrame > 0) {
        readBlock();
      } else if (Padding.peek(stored) < 0) {
        return -1;
      } else {
        leftInFrame = readLength(Integer.MAX_VALUE);
      }
    }
    int count = Math.min(length, text.remaining());
    text.get(into, at, count);
    return count;
  }

  private void readBlock() throws IOException {
    int length = readLength(LONGEST_BLOCK);
    byte[] block = stored.readNBytes(length);
    if (length == 0 || block.length < length) {
      throw new EOFException("a block is cut short");
    }
    int most = (int) Math.min(Math.min(leftInFrame, LONGEST_BLOCK), length * MOST_EXPANSION);
    if (text.capacity() < most) {
      text = ByteBuffer.allocate(most);
    }
    text.clear().limit(codec.decompress(block, text.array(), most));
    leftInFrame -= text.limit();
  }

  private int readLength(int most) throws IOException {
    int length = data.readInt();
    if (length < 0 || length > most) {
      throw new IOException("a length is out of range");
    }
    return length;
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
