package io.wordmill.engine.storage;

import org.jspecify.annotations.Nullable;

/**
 * A file or directory as storage described it at one moment.
 *
 * @param length bytes, or {@link #UNKNOWN_LENGTH} for a pipe, which can be read once from its start
 * @param modified changes with the content: a file's time in milliseconds since the epoch, or a
 *     digest of an object's ETag
 * @param realPath the same for every name of one file: where a link leads, even if nothing is
 *     there; an identifier for a pipe or a deleted file; and otherwise the path
 */
public record FileEntry(
    String path, boolean isDirectory, long length, long modified, String realPath) {
  public static final long UNKNOWN_LENGTH = -1;

  public FileEntry(String path, boolean isDirectory, long length, long modified) {
    this(path, isDirectory, length, modified, path);
  }

  public String name() {
    return Locations.name(path);
  }

  public boolean isPipe() {
    return length == UNKNOWN_LENGTH;
  }

  /** The generated method takes 25 ms to link at start-up. Add any new component here. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileEntry that
        && path.equals(that.path)
        && isDirectory == that.isDirectory
        && length == that.length
        && modified == that.modified
        && realPath.equals(that.realPath);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
