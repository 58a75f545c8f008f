package io.wordmill.engine.storage;

/**
 * A file or directory as storage described it at one moment.
 *
 * @param length bytes, or {@link #UNKNOWN_LENGTH} for a pipe, which can be read once from its start
 * @param modified milliseconds since the epoch
 */
public record FileEntry(String path, boolean isDirectory, long length, long modified) {
  public static final long UNKNOWN_LENGTH = -1;

  public String name() {
    return Locations.name(path);
  }

  public boolean isPipe() {
    return length == UNKNOWN_LENGTH;
  }
}
