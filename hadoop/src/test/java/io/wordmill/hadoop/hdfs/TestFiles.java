package io.wordmill.hadoop.hdfs;

import io.wordmill.engine.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Random;

/** Whole files on a storage. */
public final class TestFiles {
  /** Enough for several of the test cluster's blocks. */
  public static final int LARGE_BYTES = 6 << 20;

  private TestFiles() {}

  public static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  public static void write(Storage storage, String path, byte[] bytes) throws IOException {
    try (OutputStream file = storage.create(path)) {
      file.write(bytes);
    }
  }

  public static byte[] read(Storage storage, String path) throws IOException {
    try (InputStream file = storage.open(path, 0)) {
      return file.readAllBytes();
    }
  }
}
