package io.wordmill.engine.count;

import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.sort.WordCursor;
import java.util.ArrayList;
import java.util.List;

/**
 * The words of shards that never filled up, read where they were counted. That saves encoding them
 * as segments and merging those. One thread sorts them just enough to cut slices, and whoever reads
 * a slice sorts the rest.
 */
final class SortedTable implements SortedWords {
  /** A slice's records stay in a core's own cache while they are sorted and written. */
  private static final int SLICE_BYTES = 384 << 10;

  /** A word of up to a page, its escaped form and that compressed. */
  private static final int BYTES_PER_READER = 8 * WordArena.PAGE_BYTES;

  private final WordArena arena = new WordArena();
  private final List<TableSlice> slices = new ArrayList<>();
  private final int wordBytes;

  private final class TableSlice implements Slice {
    private final int partition;
    private final int from;
    private final WordSorter sorter;

    TableSlice(int partition, int from, WordSorter sorter) {
      this.partition = partition;
      this.from = from;
      this.sorter = sorter;
    }

    @Override
    public int partition() {
      return partition;
    }

    @Override
    public long bytes() {
      return (long) wordBytes * (sorter.end() - from);
    }

    @Override
    public WordCursor open() {
      return new SortingCursor(arena, sorter, from, sorter.end());
    }
  }

  /** No word may be in two of the lists, or larger than a page. */
  SortedTable(List<WordList> shards, HadoopPartitioner partitioner) {
    int[] references = join(shards);
    wordBytes = (int) Math.ceilDiv(arena.bytes() + 1, arena.records() + 1);
    WordSorter sorter = new WordSorter();
    int[] partitionEnds = sorter.begin(arena, references, references.length, partitioner);
    int from = 0;
    for (int partition = 0; partition < partitionEnds.length; partition++) {
      while (from < partitionEnds[partition]) {
        int words = Math.ceilDiv(SLICE_BYTES, wordBytes);
        WordSorter lowest = sorter.splitOff(arena, from, words, partitionEnds[partition]);
        slices.add(new TableSlice(partition, from, lowest));
        from = lowest.end();
      }
    }
  }

  static SortedTable empty() {
    return new SortedTable(List.of(), HadoopPartitioner.SINGLE);
  }

  @Override
  public long bytes() {
    long bytes = 0;
    for (Slice slice : slices) {
      bytes += slice.bytes();
    }
    return bytes;
  }

  @Override
  public void compact(long bytes) {}

  @Override
  public long bytesPerReader() {
    return BYTES_PER_READER;
  }

  @Override
  public List<? extends Slice> slices() {
    return slices;
  }

  private int[] join(List<WordList> shards) {
    int words = 0;
    for (WordList shard : shards) {
      words += shard.size();
    }
    int[] references = new int[words];
    int at = 0;
    for (WordList shard : shards) {
      int shift = arena.adopt(shard.arena());
      int[] own = shard.references();
      for (int word = 0, size = shard.size(); word < size; word++) {
        references[at++] = own[word] + shift;
      }
    }
    return references;
  }
}
