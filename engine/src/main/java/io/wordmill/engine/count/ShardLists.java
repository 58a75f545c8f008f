package io.wordmill.engine.count;

import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/** Divides long words among shards without copying their text. */
final class ShardLists {
  private static final int BATCH = WordSink.BATCH_WORDS;

  private final LongBatch taken = LongBatch.inPlace();
  private final int[] sizes;

  /** Each shard's list has room for a whole batch. */
  private final short[] words;

  ShardLists(int shards) {
    sizes = new int[shards];
    words = new short[shards * BATCH];
  }

  void divide(int[] hashes, int count) {
    Arrays.fill(sizes, 0);
    for (int word = 0; word < count; word++) {
      int shard = WordHash.shardOf(hashes[word], sizes.length);
      words[shard * BATCH + sizes[shard]++] = (short) word;
    }
  }

  int size(int shard) {
    return sizes[shard];
  }

  /** Empties a shard's list. The batch is valid until the next call. */
  LongBatch take(int shard, LongBatch divided) {
    int size = sizes[shard];
    for (int i = 0; i < size; i++) {
      int word = words[shard * BATCH + i];
      taken.spans[i] = divided.spans[word];
      taken.hashes[i] = divided.hashes[word];
      taken.counts[i] = divided.counts[word];
    }
    sizes[shard] = 0;
    taken.size = size;
    taken.text = divided.text;
    return taken;
  }

  void releaseText() {
    taken.releaseText();
  }
}
