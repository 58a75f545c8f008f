package io.wordmill.engine.sort;

import io.wordmill.engine.base.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts any number of keys into segments, within a memory budget. Equal keys become one, with the
 * sum of their counts. Counted words are sorted faster, in place in their table.
 */
public final class ExternalSorter {
  /** An entry, its array's header and padding, and references from the list and its sort. */
  private static final int BYTES_PER_ENTRY = 72;

  @SuppressWarnings("ArrayRecordComponent") // Compared only through compareTo.
  private record Entry(int partition, byte[] padded, int length, long count)
      implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return partition == other.partition
          ? Arrays.compareUnsigned(padded, 0, length, other.padded, 0, other.length)
          : partition - other.partition;
    }
  }

  private final SegmentSet segments;
  private final HadoopPartitioner partitioner;
  private final long budgetBytes;
  private final List<Entry> entries = new ArrayList<>();
  private long retainedBytes;

  public ExternalSorter(SegmentSet segments, HadoopPartitioner partitioner, long budgetBytes) {
    this.segments = segments;
    this.partitioner = partitioner;
    this.budgetBytes = budgetBytes;
  }

  public void add(byte[] key, long count) throws IOException {
    int partition = partitioner.partitionOf(key, 0, key.length);
    entries.add(
        new Entry(partition, Arrays.copyOf(key, key.length + Bytes.OVERRUN), key.length, count));
    retainedBytes += BYTES_PER_ENTRY + key.length;
    if (retainedBytes > budgetBytes) {
      flush();
    }
  }

  /** Moves the keys that are still in memory into a segment. */
  public void flush() throws IOException {
    entries.sort(null);
    segments.add(blocks -> encode(new BlockEncoder(blocks)));
    entries.clear();
    retainedBytes = 0;
  }

  private void encode(BlockEncoder encoder) throws IOException {
    Entry last = new Entry(-1, new byte[Bytes.OVERRUN], 0, 0);
    for (int i = 0; i < entries.size(); ) {
      Entry entry = entries.get(i);
      long count = 0;
      while (i < entries.size() && entries.get(i).compareTo(entry) == 0) {
        count += entries.get(i++).count;
      }
      if (entry.partition != last.partition) {
        encoder.startPartition(entry.partition);
      }
      int shared =
          Bytes.commonPrefix(last.padded, 0, entry.padded, 0, Math.min(last.length, entry.length));
      encoder.add(entry.padded, 0, entry.length, shared, count);
      last = entry;
    }
    encoder.flush();
  }
}
