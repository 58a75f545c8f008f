package io.wordmill.engine.count;

import io.wordmill.engine.sort.BlockEncoder;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import java.io.IOException;

/** Turns the words of a table into a sorted segment. */
final class SortingDrain implements WordTable.Drain {
  /** Sorted words lie all over the arena, so they are prefetched a batch at a time. */
  private static final int BATCH = WordArena.PREFETCH_RECORDS;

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
            int end = partitionEnds[partition];
            for (int from = partition == 0 ? 0 : partitionEnds[partition - 1];
                from < end;
                from += BATCH) {
              encode(arena, references, from, Math.min(from + BATCH, end), encoder);
            }
          }
          encoder.flush();
        });
  }

  @Override
  public void afterUnlock() throws IOException {
    segments.mergeFullTiers();
  }

  private void encode(WordArena arena, int[] references, int from, int to, BlockEncoder encoder)
      throws IOException {
    sorter.sortUpTo(arena, to);
    arena.prefetch(references, from, to);
    int last = references[Math.max(0, from - 1)];
    for (int i = from; i < to; i++) {
      int reference = references[i];
      int shared = arena.commonPrefix(last, reference, 0);
      encoder.add(
          arena.page(reference),
          WordArena.start(reference),
          arena.length(reference),
          shared,
          arena.count(reference));
      last = reference;
    }
  }
}
