package io.wordmill.formats.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import io.wordmill.engine.codec.Codecs;
import io.wordmill.spec.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Compresses and decompresses whole pages. */
final class PageCodecs {
  private static final int HADOOP_HEADER_BYTES = 2 * Integer.BYTES;

  private PageCodecs() {}

  /** Fills exactly {@code length} bytes of {@code page} from {@code at}, or refuses the file. */
  static void decompress(
      CompressionCodec codec, byte[] stored, int from, int count, byte[] page, int at, int length) {
    long found;
    try {
      found =
          switch (codec) {
            case SNAPPY -> {
              Codecs.loadLibrary(Compression.Snappy);
              // The library trusts the array to hold the length that the block declares.
              yield Snappy.uncompressedLength(stored, from, count) == length
                  ? Snappy.uncompress(stored, from, count, page, at)
                  : -1;
            }
            case ZSTD -> {
              Codecs.loadLibrary(Compression.Zstd);
              yield Zstd.decompressByteArray(page, at, length, stored, from, count);
            }
            case GZIP -> {
              InputStream in = new ByteArrayInputStream(stored, from, count);
              yield readAll(Codecs.decompressing(Compression.Gzip, in), page, at, length);
            }
            case BROTLI -> brotli(new ByteArrayInputStream(stored, from, count), page, at, length);
            case LZ4_RAW -> lz4(stored, from, count, page, at, length);
            case LZ4 -> oldLz4(stored, from, count, page, at, length);
            case UNCOMPRESSED, LZO -> throw UnreadableFile.unsupported("the codec " + codec);
          };
    } catch (IOException | ZstdException | LZ4Exception e) {
      throw UnreadableFile.damaged("a page cannot be decompressed", e);
    }
    UnreadableFile.damagedUnless(found == length, "a page does not have the size that it declares");
  }

  static byte[] compress(CompressionCodec codec, byte[] page) throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> page;
      case SNAPPY -> {
        Codecs.loadLibrary(Compression.Snappy);
        yield Snappy.compress(page);
      }
      case LZ4_RAW -> LZ4Factory.fastestInstance().fastCompressor().compress(page);
      case ZSTD -> {
        Codecs.loadLibrary(Compression.Zstd);
        yield Zstd.compress(page);
      }
      case GZIP -> {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = Codecs.compressing(Compression.Gzip, stored)) {
          out.write(page);
        }
        yield stored.toByteArray();
      }
      case BROTLI, LZ4, LZO -> throw new IllegalArgumentException(codec + " is only read");
    };
  }

  private static int brotli(InputStream stored, byte[] page, int at, int length)
      throws IOException {
    try {
      return readAll(new BrotliInputStream(stored), page, at, length);
    } catch (IllegalStateException | IndexOutOfBoundsException e) {
      throw new IOException(e);
    }
  }

  private static int readAll(InputStream in, byte[] page, int at, int length) throws IOException {
    try (in) {
      int count = in.readNBytes(page, at, length);
      return in.read() < 0 ? count : -1;
    }
  }

  private static int lz4(byte[] stored, int from, int count, byte[] page, int at, int length) {
    return LZ4Factory.fastestInstance()
        .safeDecompressor()
        .decompress(stored, from, count, page, at, length);
  }

  /** Under this one name, Java wrote blocks with Hadoop's framing, and C++ wrote a bare block. */
  private static int oldLz4(byte[] stored, int from, int count, byte[] page, int at, int length) {
    ByteBuffer blocks = ByteBuffer.wrap(stored, from, count);
    int done = 0;
    while (blocks.remaining() >= HADOOP_HEADER_BYTES) {
      int size = blocks.getInt();
      int storedSize = blocks.getInt();
      if (size < 0 || size > length - done || storedSize < 0 || storedSize > blocks.remaining()) {
        break;
      }
      done += lz4(stored, blocks.position(), storedSize, page, at + done, size);
      blocks.position(blocks.position() + storedSize);
    }
    return done > 0 ? done : lz4(stored, from, count, page, at, length);
  }
}
