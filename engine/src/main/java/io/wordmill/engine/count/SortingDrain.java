package io.wordmill.engine.count;

import io.wordmill.engine.sort.BlockEncoder;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import java.io.IOException;

/** Turns the words of a table into a sorted segment. */
final class SortingDrain implements WordTable.Drain {
  /** A small segment gets small blocks, so that many can still be merged in thin slices. */
  private static final int BLOCKS = 1536;

  private final WordSorter sorter = new WordSorter();
  private final SegmentSet segments;
  private final HadoopPartitioner partitioner;

  SortingDrain(SegmentSet segments, HadoopPartitioner partitioner) {
    this.segments = segments;
    this.partitioner = partitioner;
  }

  @Override
  public void accept(WordArena arena, int[] references, int words) throws IOException {
    int[] partitionEnds = sorter.begin(arena, references, words, partitioner);
    segments.addWithoutMerging(
        blocks -> {
          BlockEncoder encoder = new BlockEncoder(blocks, arena.bytes() / BLOCKS);
          for (int partition = 0; partition < partitionEnds.length; partition++) {
            encoder.startPartition(partition);
            int from = partition == 0 ? 0 : partitionEnds[partition - 1];
            encode(new SortingCursor(arena, sorter, from, partitionEnds[partition]), encoder);
          }
          encoder.flush();
        });
  }

  @Override
  public void afterUnlock() throws IOException {
    segments.mergeFullTiers();
  }

  private static void encode(SortingCursor words, BlockEncoder encoder) throws IOException {
    while (words.next()) {
      words.encodeTo(encoder);
    }
  }
}
