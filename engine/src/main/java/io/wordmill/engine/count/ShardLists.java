package io.wordmill.engine.count;

import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/** Divides long words among shards without copying their text: a linked list for each shard. */
final class ShardLists {
  private static final int END = -1;

  private final int[] heads;
  private final int[] next = new int[WordSink.BATCH_WORDS];
  private final LongBatch taken = LongBatch.ofSingleWords();
  private LongBatch source = taken;

  ShardLists(int shards) {
    heads = new int[shards];
  }

  void divide(LongBatch batch, int[] words, int count) {
    source = batch;
    Arrays.fill(heads, END);
    for (int i = 0; i < count; i++) {
      int word = words[i];
      int shard = WordHash.shardOf(batch.hashes[word], heads.length);
      next[word] = heads[shard];
      heads[shard] = word;
    }
  }

  boolean hasWords(int shard) {
    return heads[shard] != END;
  }

  /** The batch is valid until the next call. */
  LongBatch take(int shard) {
    int[] bounds = source.bounds;
    int[] hashes = source.hashes;
    int size = 0;
    for (int word = heads[shard]; word != END; word = next[word]) {
      taken.bounds[2 * size] = bounds[2 * word];
      taken.bounds[2 * size + 1] = bounds[2 * word + 1];
      taken.hashes[size++] = hashes[word];
    }
    heads[shard] = END;
    taken.size = size;
    taken.text = source.text;
    return taken;
  }

  /** Lists the words that were not taken, and says how many. */
  int takeRest(int[] words) {
    taken.releaseText();
    int count = 0;
    for (int head : heads) {
      for (int word = head; word != END; word = next[word]) {
        words[count++] = word;
      }
    }
    return count;
  }
}
