package io.wordmill.spec;

/** Compression formats, known by the same file extensions as in Hadoop. */
public enum Compression {
  None(""),
  Gzip(".gz"),
  Bzip2(".bz2"),
  Zstd(".zst"),
  Xz(".xz"),
  Deflate(".deflate"),
  Snappy(".snappy"),
  Lz4(".lz4");

  private final String extension;

  Compression(String extension) {
    this.extension = extension;
  }

  /** The format that a file's name declares, in upper or lower case. */
  public static Compression ofFile(String name) {
    for (Compression format : values()) {
      int length = format.extension.length();
      if (format != None
          && name.regionMatches(true, name.length() - length, format.extension, 0, length)) {
        return format;
      }
    }
    return None;
  }

  public String extension() {
    return extension;
  }
}
