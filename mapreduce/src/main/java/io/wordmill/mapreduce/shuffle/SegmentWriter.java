package io.wordmill.mapreduce.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Progressable;

/** Writes segments to a file, one after another. */
public final class SegmentWriter implements Closeable {
  /** Large enough to hide the cost of a read, and small enough for hundreds in a merge. */
  private static final int BLOCK_SIZE = 64 << 10;

  private final Path file;
  private final FSDataOutputStream out;
  private final Progressable heartbeat;

  private byte[] block = new byte[BLOCK_SIZE];
  private int used = MapOutputSegment.BLOCK_HEADER;
  private long segmentStart;
  private int largestBlock;

  public SegmentWriter(FileSystem files, Path file, Progressable heartbeat) throws IOException {
    this.file = file;
    this.out = files.create(file, false);
    this.heartbeat = heartbeat;
  }

  public void writeAll(KeyGroups groups) throws IOException {
    while (groups.next()) {
      int length = groups.valuesEnd - groups.valuesStart;
      int at = startGroup(groups.bytes, groups.keyStart, groups.keyLength, length);
      System.arraycopy(groups.bytes, groups.valuesStart, block, at, length);
    }
  }

  /** Writes a key that starts the array, and a value that follows it. */
  public void write(byte[] record, int keyLength, int valueLength) throws IOException {
    int at = startGroup(record, 0, keyLength, Values.itemSize(valueLength));
    Values.writeItem(block, at, record, keyLength, valueLength);
  }

  /** Returns what was written since the last call. */
  public MapOutputSegment endSegment() throws IOException {
    writeBlock();
    MapOutputSegment segment =
        new MapOutputSegment(file, segmentStart, out.getPos() - segmentStart, largestBlock);
    segmentStart = out.getPos();
    largestBlock = 0;
    return segment;
  }

  /** Ends a map's output with the index of its segments: for each spill, one per partition. */
  public void writeIndex(List<List<MapOutputSegment>> spills, int partitions) throws IOException {
    SegmentIndex.write(out, spills, partitions);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** Writes all of a group but its values, and returns where they go. */
  private int startGroup(byte[] bytes, int keyStart, int keyLength, int valuesLength)
      throws IOException {
    int size =
        Values.lengthSize(keyLength) + keyLength + Values.lengthSize(valuesLength) + valuesLength;
    if (size > BLOCK_SIZE - used) {
      writeBlock();
      if (size > block.length - used) {
        block = new byte[used + size];
      }
    }
    int key = Values.writeLength(block, used, keyLength);
    System.arraycopy(bytes, keyStart, block, key, keyLength);
    used += size;
    return Values.writeLength(block, key + keyLength, valuesLength);
  }

  private void writeBlock() throws IOException {
    int length = used - MapOutputSegment.BLOCK_HEADER;
    if (length == 0) {
      return;
    }
    ByteBuffer.wrap(block)
        .putInt(length)
        .putInt(MapOutputSegment.checksum(block, MapOutputSegment.BLOCK_HEADER, length));
    out.write(block, 0, used);
    largestBlock = Math.max(largestBlock, length);
    used = MapOutputSegment.BLOCK_HEADER;
    heartbeat.progress();
  }
}
