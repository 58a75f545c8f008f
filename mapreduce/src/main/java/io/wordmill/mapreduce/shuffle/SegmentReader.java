package io.wordmill.mapreduce.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;

/** The groups of one segment. Each block is verified before any of it is used. */
final class SegmentReader extends KeyGroups implements Closeable {
  private final MapOutputSegment segment;
  private final FSDataInputStream in;
  private final Runnable onBlock;
  private final byte[] header = new byte[MapOutputSegment.BLOCK_HEADER];

  private long bytesRead;
  private int blockEnd;

  SegmentReader(FileSystem files, MapOutputSegment segment, Runnable onBlock) throws IOException {
    this.segment = segment;
    this.onBlock = onBlock;
    // KeyOrder reads eight bytes at a time.
    bytes = new byte[segment.largestBlock() + Long.BYTES];
    // A buffer this small lets blocks bypass it.
    in = files.open(segment.file(), MapOutputSegment.BLOCK_HEADER);
    in.seek(segment.offset());
  }

  @Override
  public boolean next() throws IOException {
    int position = valuesEnd;
    if (position == blockEnd) {
      if (bytesRead == segment.length()) {
        return false;
      }
      readBlock();
      position = 0;
    }
    keyLength = Values.readLength(bytes, position);
    keyStart = position + Values.lengthSize(keyLength);
    int valuesLength = Values.readLength(bytes, keyStart + keyLength);
    valuesStart = keyStart + keyLength + Values.lengthSize(valuesLength);
    valuesEnd = valuesStart + valuesLength;
    return true;
  }

  long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void readBlock() throws IOException {
    in.readFully(header);
    ByteBuffer fields = ByteBuffer.wrap(header);
    blockEnd = fields.getInt();
    if (blockEnd <= 0 || blockEnd > segment.largestBlock()) {
      throw MapOutputSegment.damaged(segment.file());
    }
    in.readFully(bytes, 0, blockEnd);
    if (fields.getInt() != MapOutputSegment.checksum(bytes, 0, blockEnd)) {
      throw MapOutputSegment.damaged(segment.file());
    }
    bytesRead += header.length + blockEnd;
    onBlock.run();
  }
}
