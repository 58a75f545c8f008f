package io.wordmill.engine.codec;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Writes what {@link HadoopBlockReader} reads. It never writes an empty frame, which Hadoop would
 * take for the end of the file.
 */
final class HadoopBlockWriter extends OutputStream {
  /** Must fit Hadoop's buffer of 256 KiB, also where compression makes it longer. */
  private static final int BLOCK = 128 << 10;

  private final BlockCodec codec;
  private final OutputStream stored;
  private final ByteBuffer text = ByteBuffer.allocate(BLOCK);

  HadoopBlockWriter(BlockCodec codec, OutputStream stored) {
    this.codec = codec;
    this.stored = stored;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int at, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, text.remaining());
      text.put(bytes, at + done, count);
      done += count;
      if (!text.hasRemaining()) {
        writeFrame();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      if (text.position() > 0) {
        writeFrame();
      }
    }
  }

  private void writeFrame() throws IOException {
    byte[] block = codec.compress(Arrays.copyOf(text.array(), text.position()));
    stored.write(
        ByteBuffer.allocate(2 * Integer.BYTES)
            .putInt(text.position())
            .putInt(block.length)
            .array());
    stored.write(block);
    text.clear();
  }
}
