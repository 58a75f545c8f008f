package io.wordmill.mapreduce.shuffle;

import java.io.IOException;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.Path;

/**
 * A range of a file that holds one partition's groups, in order.
 *
 * <p>It is a series of blocks: a length, a CRC32C, and whole groups. A group is the length of its
 * key, the key, the length of its values and the values.
 *
 * @param largestBlock the memory that it takes to read
 */
public record MapOutputSegment(Path file, long offset, long length, int largestBlock) {
  static final int BLOCK_HEADER = 2 * Integer.BYTES;

  static int checksum(byte[] bytes, int start, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, start, length);
    return (int) crc.getValue();
  }

  static IOException damaged(Path file) {
    return new IOException("the map output in " + file + " is damaged");
  }
}
