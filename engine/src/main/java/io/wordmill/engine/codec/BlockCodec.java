package io.wordmill.engine.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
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
    InputStream decompressing(BufferedInputStream in) throws IOException {
      return startsWith(in, 0xff060000)
          ? new SnappyFramedInputStream(in)
          : new HadoopBlockReader(this, in);
    }
  },

  LZ4 {
    @Override
    byte[] compress(byte[] text) {
      return Lz4.FACTORY.fastCompressor().compress(text);
    }

    @Override
    int decompress(byte[] block, byte[] into, int most) {
      return Lz4.FACTORY.safeDecompressor().decompress(block, 0, block.length, into, 0, most);
    }

    @Override
    InputStream decompressing(BufferedInputStream in) throws IOException {
      return startsWith(in, 0x04224d18)
          ? new LZ4FrameInputStream(in)
          : new HadoopBlockReader(this, in);
    }
  };

  /** Native code where it can be unpacked, which is four times as fast. Loaded on first use. */
  private static final class Lz4 {
    static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();
  }

  abstract byte[] compress(byte[] text) throws IOException;

  /** Returns the length of the text, which may not be more than {@code most}. */
  abstract int decompress(byte[] block, byte[] into, int most) throws IOException;

  /** Reads Hadoop's framing, or that of the format's own tool, which has the same extension. */
  abstract InputStream decompressing(BufferedInputStream in) throws IOException;

  private static boolean startsWith(BufferedInputStream in, int magic) throws IOException {
    in.mark(Integer.BYTES);
    byte[] head = in.readNBytes(Integer.BYTES);
    in.reset();
    return head.length == Integer.BYTES && ByteBuffer.wrap(head).getInt() == magic;
  }
}
