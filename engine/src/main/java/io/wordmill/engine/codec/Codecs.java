package io.wordmill.engine.codec;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.github.luben.zstd.util.Native;
import io.wordmill.spec.Compression;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.LongConsumer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * Streams in each {@link Compression}. Closing one closes the stream under it. Whole streams of any
 * format may be concatenated, and are read as one; data that is cut short is an exception.
 */
public final class Codecs {
  private Codecs() {}

  public static InputStream decompressing(Compression format, InputStream stored)
      throws IOException {
    return decompressing(format, stored, _ -> {});
  }

  /**
   * Tells {@code reserveWindow} the size of each Zstandard window, xz dictionary or lz4 buffer
   * before it is allocated. The other formats need a few MiB at most.
   */
  public static InputStream decompressing(
      Compression format, InputStream stored, LongConsumer reserveWindow) throws IOException {
    return format == Compression.None
        ? stored
        : Libraries.decompressing(format, stored, reserveWindow);
  }

  public static OutputStream compressing(Compression format, OutputStream stored)
      throws IOException {
    return format == Compression.None ? stored : Libraries.compressing(format, stored);
  }

  /** For those who call a format's library themselves: fails with the remedy if it cannot load. */
  public static void loadLibrary(Compression format) {
    Libraries.loadNativeCode(format);
  }

  /** A separate class, so that plain text loads none of the compression libraries. */
  private static final class Libraries {
    private static final int BUFFER = 64 << 10;

    /** Needs 32 MB to compress, where the default of 6 needs 94 MB on each thread. */
    private static final int XZ_PRESET = 3;

    private static boolean hasSnappy;

    static InputStream decompressing(
        Compression format, InputStream stored, LongConsumer reserveWindow) throws IOException {
      loadNativeCode(format);
      BufferedInputStream in = new BufferedInputStream(stored, BUFFER);
      return switch (format) {
        case None -> in;
        // The JDK's reader takes a damaged later member for the end of the file.
        case Gzip ->
            GzipCompressorInputStream.builder()
                .setInputStream(in)
                .setDecompressConcatenated(true)
                .setOnMemberEnd(_ -> Padding.endsFile(in))
                .get();
        case Bzip2 -> new BZip2CompressorInputStream(in, true);
        case Zstd -> new ZstdFrames(in, reserveWindow);
        case Xz -> new XzStreams(in, reserveWindow);
        case Deflate -> new ZlibStreams(in);
        case Snappy -> BlockCodec.SNAPPY.decompressing(in, reserveWindow);
        case Lz4 -> BlockCodec.LZ4.decompressing(in, reserveWindow);
      };
    }

    static OutputStream compressing(Compression format, OutputStream out) throws IOException {
      loadNativeCode(format);
      return switch (format) {
        case None -> out;
        case Gzip -> new GZIPOutputStream(out, BUFFER);
        case Bzip2 -> new BZip2CompressorOutputStream(new BufferedOutputStream(out, BUFFER));
        case Zstd -> new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
        case Xz -> new XZOutputStream(out, new LZMA2Options(XZ_PRESET));
        case Deflate -> new DeflaterOutputStream(new BufferedOutputStream(out, BUFFER));
        case Snappy -> new HadoopBlockWriter(BlockCodec.SNAPPY, out);
        case Lz4 -> new HadoopBlockWriter(BlockCodec.LZ4, out);
      };
    }

    private static void loadNativeCode(Compression format) {
      try {
        if (format == Compression.Zstd) {
          Native.load();
        } else if (format == Compression.Snappy) {
          loadSnappy();
        }
      } catch (LinkageError | SnappyError e) {
        throw new JobException(
            Reason.StorageFailed,
            "cannot load the "
                + format
                + " library from "
                + System.getProperty("java.io.tmpdir")
                + ": set TMPDIR to a directory that allows writing and execution",
            e);
      }
    }

    /** The library prints a stack trace of its own when it cannot unpack itself. */
    private static synchronized void loadSnappy() {
      if (hasSnappy) {
        return;
      }
      PrintStream errors = System.err;
      System.setErr(new PrintStream(OutputStream.nullOutputStream()));
      try {
        var _ = Snappy.maxCompressedLength(0);
        hasSnappy = true;
      } finally {
        System.setErr(errors);
      }
    }
  }
}
