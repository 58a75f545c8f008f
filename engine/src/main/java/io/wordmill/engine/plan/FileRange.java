package io.wordmill.engine.plan;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.spec.Compression;

/**
 * The stored bytes {@code [start, end)} of a file. However a file is cut, its ranges together yield
 * each word once. A pipe has the one range {@code [0, 0)}, which stands for all of it.
 */
public record FileRange(FileEntry file, long start, long end) {
  public static FileRange whole(FileEntry file) {
    return new FileRange(file, 0, Math.max(file.length(), 0));
  }

  /** Whether the planner may cut this file, as far as its name and kind tell. */
  public static boolean canCut(FileEntry file) {
    Compression compression = Compression.ofFile(file.path());
    return !file.isPipe() && (compression == Compression.None || compression == Compression.Bzip2);
  }

  public long length() {
    return end - start;
  }
}
