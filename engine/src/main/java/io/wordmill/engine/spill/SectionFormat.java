package io.wordmill.engine.spill;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * A block is a length, a CRC32C and that many bytes. A file is the blocks of section 0, those of
 * section 1 and so on, then a footer block, the footer's length and {@link #MAGIC}. The footer
 * holds {@link #MAGIC}, {@link #VERSION}, the file's label, the number of sections, where each
 * ends, and the metadata.
 */
public final class SectionFormat {
  public static final int HEADER_BYTES = 2 * Integer.BYTES;

  static final int TRAILER_BYTES = 2 * Integer.BYTES;
  static final int MAGIC = 0x574d494c;
  static final int VERSION = 1;

  private SectionFormat() {}

  /** Writes a block into a buffer, and returns its end. */
  public static int write(byte[] payload, int length, byte[] into, int at) {
    return ByteBuffer.wrap(into)
        .position(at)
        .putInt(length)
        .putInt(checksum(payload, length))
        .put(payload, 0, length)
        .position();
  }

  static int checksum(byte[] payload, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(payload, 0, length);
    return (int) checksum.getValue();
  }
}
