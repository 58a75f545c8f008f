package io.wordmill.engine.run;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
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

  ScratchFile(Path directory) throws IOException {
    this.directory = directory;
    try {
      channel =
          FileChannel.open(
              Files.createTempFile(directory, "wordmill-", ".run"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw new ScratchException(directory, e);
    }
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
    try {
      for (int done = 0; done < length; ) {
        int count =
            channel.read(
                ByteBuffer.wrap(into, done, Math.min(length - done, IO_BYTES)), offset + done);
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
