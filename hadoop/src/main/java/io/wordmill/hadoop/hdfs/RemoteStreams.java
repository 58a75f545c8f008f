package io.wordmill.hadoop.hdfs;

import static io.wordmill.hadoop.hdfs.HadoopFailures.translate;
import static io.wordmill.hadoop.hdfs.HadoopFailures.translating;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/** Hadoop's streams, with failures that name their file and follow the storage contract. */
final class RemoteStreams {
  private RemoteStreams() {}

  static InputStream reading(String path, FSDataInputStream file, long offset) throws IOException {
    try {
      file.seek(offset);
    } catch (IOException e) {
      file.close();
      if (e instanceof EOFException) {
        return InputStream.nullInputStream();
      }
      throw translate(path, e);
    }
    return new InputStream() {
      @Override
      public int read() throws IOException {
        return translating(path, file::read);
      }

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        return translating(path, () -> file.read(into, at, length));
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  static OutputStream writing(String path, OutputStream file) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int at, int length) throws IOException {
        try {
          file.write(bytes, at, length);
        } catch (IOException e) {
          throw translate(path, e);
        }
      }

      @Override
      public void close() throws IOException {
        try {
          file.close();
        } catch (IOException e) {
          throw translate(path, e);
        }
      }
    };
  }
}
