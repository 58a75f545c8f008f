package io.wordmill.mapreduce.shuffle;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The end of a map's output: for each partition its segments and a CRC32C, then the number of
 * spills. All partitions take the same room, so a reducer reads only its own.
 */
final class SegmentIndex {
  private static final int ENTRY = 2 * Long.BYTES + Integer.BYTES;

  private SegmentIndex() {}

  static void write(DataOutput out, List<List<MapOutputSegment>> spills, int partitions)
      throws IOException {
    ByteBuffer entries = ByteBuffer.allocate(sizeOfPartition(spills.size()));
    for (int partition = 0; partition < partitions; partition++) {
      entries.clear().putInt(partition);
      for (List<MapOutputSegment> spill : spills) {
        MapOutputSegment segment = spill.get(partition);
        entries.putLong(segment.offset()).putLong(segment.length()).putInt(segment.largestBlock());
      }
      entries.putInt(MapOutputSegment.checksum(entries.array(), 0, entries.position()));
      out.write(entries.array());
    }
    out.writeInt(spills.size());
  }

  static List<MapOutputSegment> read(FileSystem files, Path file, int partition, int partitions)
      throws IOException {
    long end = files.getFileStatus(file).getLen() - Integer.BYTES;
    try (FSDataInputStream in = files.open(file)) {
      in.seek(end);
      int spills = in.readInt();
      if (spills < 0 || spills > end / partitions / ENTRY) {
        throw MapOutputSegment.damaged(file);
      }
      byte[] bytes = new byte[sizeOfPartition(spills)];
      in.readFully(end - (long) (partitions - partition) * bytes.length, bytes);

      ByteBuffer entries = ByteBuffer.wrap(bytes);
      int checked = bytes.length - Integer.BYTES;
      if (entries.getInt() != partition
          || entries.getInt(checked) != MapOutputSegment.checksum(bytes, 0, checked)) {
        throw MapOutputSegment.damaged(file);
      }
      List<MapOutputSegment> segments = new ArrayList<>();
      for (int spill = 0; spill < spills; spill++) {
        segments.add(
            new MapOutputSegment(file, entries.getLong(), entries.getLong(), entries.getInt()));
      }
      return segments;
    }
  }

  private static int sizeOfPartition(int spills) {
    return Integer.BYTES + spills * ENTRY + Integer.BYTES;
  }
}
