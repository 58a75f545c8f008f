package io.wordmill.engine.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyFramedInputStream;

/** The formats that compress a block at a time, and that Hadoop frames in its own way. */
enum BlockCodec {
  SNAPPY {
    @Override
    byte[] compress(byte[] text) throws IOException {
      return Snappy.compress(text);
    }

    @Override
    int decompress(byte[] block, byte[] into, int most) throws IOException {
      // The library trusts the array to hold the length that the block declares.
      int length = Snappy.uncompressedLength(block);
      if (length < 0 || length > most) {
        throw new IOException("a block is longer than its frame");
      }
      return Snappy.uncompress(block, 0, block.length, into, 0);
    }

    @Override
    InputStream decompressing(BufferedInputStream in, LongConsumer reserveWindow)
        throws IOException {
      return firstInt(in) == 0xff060000
          ? new SnappyFramedInputStream(in)
          : new HadoopBlockReader(this, in);
    }
  },

  LZ4 {
    @Override
    byte[] compress(byte[] text) {
      return Lz4Blocks.Library.FACTORY.fastCompressor().compress(text);
    }

    @Override
    int decompress(byte[] block, byte[] into, int most) {
      return Lz4Blocks.Library.FACTORY
          .safeDecompressor()
          .decompress(block, 0, block.length, into, 0, most);
    }

    @Override
    InputStream decompressing(BufferedInputStream in, LongConsumer reserveWindow)
        throws IOException {
      return Lz4Frames.isMagic(Integer.reverseBytes(firstInt(in)))
          ? new Lz4Frames(in, reserveWindow)
          : new HadoopBlockReader(this, in);
    }
  };

  abstract byte[] compress(byte[] text) throws IOException;

  /** Returns the length of the text, which may not be more than {@code most}. */
  abstract int decompress(byte[] block, byte[] into, int most) throws IOException;

  /** Reads Hadoop's framing, or that of the format's own tool, which has the same extension. */
  abstract InputStream decompressing(BufferedInputStream in, LongConsumer reserveWindow)
      throws IOException;

  /** The first four bytes, big-endian, which stay unread. Zero if there are fewer. */
  private static int firstInt(BufferedInputStream in) throws IOException {
    in.mark(Integer.BYTES);
    byte[] head = in.readNBytes(Integer.BYTES);
    in.reset();
    return head.length == Integer.BYTES ? ByteBuffer.wrap(head).getInt() : 0;
  }
}
