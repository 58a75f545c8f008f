package io.wordmill.engine.sort;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary file. It is unlinked as it opens, so not even a kill leaves it behind. */
public final class ScratchFile implements Closeable {
  /** A channel copies each call through a native buffer of that size, which the thread keeps. */
  private static final int IO_BYTES = 256 << 10;

  private final Path directory;
  private final FileChannel channel;
  private long size;

  public ScratchFile(Path directory) throws IOException {
    this.directory = directory;
    try {
      channel =
          FileChannel.open(
              Files.createTempFile(directory, "wordmill-", ".segment"),
              READ,
              WRITE,
              DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw new ScratchException(directory, e);
    }
  }

  public long size() {
    return size;
  }

  /** An unbuffered stream onto the end of the file, which need not be closed. */
  public OutputStream appending() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] bytes, int at, int length) throws IOException {
        append(bytes, at, length);
      }
    };
  }

  /** An unbuffered stream of a range of the file, which need not be closed. */
  public InputStream reading(long start, long end) {
    return new InputStream() {
      private long position = start;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] into, int at, int wanted) throws IOException {
        int length = (int) Math.min(wanted, end - position);
        fill(position, into, at, length);
        position += length;
        return length == 0 && wanted > 0 ? -1 : length;
      }
    };
  }

  /** Returns the offset of the bytes. */
  long append(byte[] bytes, int offset, int length) throws IOException {
    try {
      for (int done = 0; done < length; ) {
        done +=
            channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, IO_BYTES)));
      }
    } catch (IOException e) {
      throw new ScratchException(directory, e);
    }
    size += length;
    return size - length;
  }

  void read(long offset, byte[] into, int length) throws IOException {
    fill(offset, into, 0, length);
  }

  private void fill(long offset, byte[] into, int at, int length) throws IOException {
    try {
      for (int done = 0; done < length; ) {
        int count =
            channel.read(
                ByteBuffer.wrap(into, at + done, Math.min(length - done, IO_BYTES)), offset + done);
        if (count < 0) {
          throw new EOFException("a file was cut short");
        }
        done += count;
      }
    } catch (IOException e) {
      throw new ScratchException(directory, e);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
