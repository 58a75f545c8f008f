package io.wordmill.engine.count;

import static io.wordmill.engine.count.ShortKey.COUNT;
import static io.wordmill.engine.count.ShortKey.HEAD;
import static io.wordmill.engine.count.ShortKey.STRIDE;
import static io.wordmill.engine.count.ShortKey.TAIL;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Gathers one thread's words in batches for each shard. A batch that is half full is delivered if
 * its shard is free, so a thread waits for a lock only when the batch is full. Many long words at
 * once go to a free shard straight from their text.
 */
final class Router {
  /** What the batches of all shards hold together, of short words and of long ones. */
  private static final int WORDS = 2048;

  /** With fewer, a look-up has too few cache misses to overlap. */
  private static final int MIN_BATCH_WORDS = 128;

  private static final int TEXT_BYTES_PER_WORD = 48;

  /** A longer word is not copied, but delivered alone. */
  private static final int MAX_COPIED_BYTES = MIN_BATCH_WORDS * TEXT_BYTES_PER_WORD / 2;

  /** With so many long words for each shard, taking its lock costs less than copying them. */
  private static final int MIN_IN_PLACE_WORDS = 16;

  private final Shard[] shards;
  private final ShardLists lists;
  private final int firstShard;
  private final ShortBatch[] shortBatches;
  private final LongBatch[] longBatches;
  private final Lookup lookup = new Lookup();
  private final int batchWords;

  Router(Shard[] shards, int firstShard) {
    this.shards = shards;
    this.firstShard = firstShard;
    lists = new ShardLists(shards.length);
    batchWords = Math.clamp(WORDS / shards.length, MIN_BATCH_WORDS, WordSink.BATCH_WORDS);
    shortBatches = new ShortBatch[shards.length];
    longBatches = new LongBatch[shards.length];
    for (int shard = 0; shard < shards.length; shard++) {
      shortBatches[shard] = new ShortBatch(batchWords);
      longBatches[shard] = LongBatch.ofCopies(batchWords, batchWords * TEXT_BYTES_PER_WORD);
    }
  }

  void add(byte[] text, int start, int end, long amount) {
    int length = end - start;
    if (length <= ShortKey.MAX_LENGTH) {
      addShort(ShortKey.head(text, start, length), ShortKey.tail(text, start, length), amount);
    } else {
      long span = LongWord.span(start, length);
      addLong(text, span, WordHash.ofLong(text, span), amount);
    }
  }

  /** Adds the first entries of an array. */
  void addShort(long[] entries, int words) {
    for (int at = 0; at < STRIDE * words; at += STRIDE) {
      addShort(entries[at + HEAD], entries[at + TAIL], entries[at + COUNT]);
    }
  }

  void addShort(long head, long tail, long amount) {
    int hash = WordHash.ofShort(head, tail);
    int shard = WordHash.shardOf(hash, shards.length);
    ShortBatch batch = shortBatches[shard];
    batch.add(head, tail, hash, amount);
    if (batch.isFull()) {
      deliver(shard, longBatches[shard]);
    }
  }

  /** Empties a batch. */
  void addLong(LongBatch source) {
    if (source.size < MIN_IN_PLACE_WORDS * shards.length) {
      copy(source);
    } else {
      addInPlace(source);
    }
    source.clear();
  }

  private void addInPlace(LongBatch source) {
    lists.divide(source.hashes, source.size);
    // Threads start at different shards, and come back once to those that were busy.
    for (int turn = 0; turn < 2 * shards.length; turn++) {
      int shard = (firstShard + turn) % shards.length;
      if (lists.size(shard) > 0 && shards[shard].tryLock()) {
        addAndUnlock(shard, lists.take(shard, source));
      } else if (lists.size(shard) > 0 && turn >= shards.length) {
        copy(lists.take(shard, source));
      }
    }
    lists.releaseText();
  }

  private void copy(LongBatch source) {
    for (int word = 0; word < source.size; word++) {
      addLong(source.text, source.spans[word], source.hashes[word], source.counts[word]);
    }
  }

  private void addLong(byte[] text, long span, int hash, long amount) {
    LongBatch batch = longBatches[WordHash.shardOf(hash, shards.length)];
    if (batch.hasRoomFor(LongWord.length(span))) {
      batch.addCopy(text, span, hash, amount);
    } else {
      addPastRoom(text, span, hash, amount);
    }
  }

  void deliverWhereFree() {
    for (int shard = 0; shard < shards.length; shard++) {
      boolean isDue = 2 * shortBatches[shard].size >= batchWords || longBatches[shard].isHalfFull();
      if (isDue && shards[shard].tryLock()) {
        addAndUnlock(shard, longBatches[shard]);
      }
    }
  }

  void flush() {
    for (int shard = 0; shard < shards.length; shard++) {
      if (shortBatches[shard].size + longBatches[shard].size > 0) {
        deliver(shard, longBatches[shard]);
      }
    }
  }

  private void addPastRoom(byte[] text, long span, int hash, long amount) {
    int shard = WordHash.shardOf(hash, shards.length);
    if (LongWord.length(span) + Bytes.PADDING <= MAX_COPIED_BYTES) {
      deliver(shard, longBatches[shard]);
      longBatches[shard].addCopy(text, span, hash, amount);
    } else {
      deliver(shard, LongBatch.ofOne(text, span, hash, amount));
    }
  }

  private void deliver(int shard, LongBatch longWords) {
    if (!shards[shard].tryLock()) {
      makeRoomElsewhere(shard);
      shards[shard].lock();
    }
    addAndUnlock(shard, longWords);
  }

  /**
   * A shard that stays busy is growing or being drained. Shards fill at the same rate, so the
   * others will soon need that too, and a thread does it for them instead of waiting.
   */
  private void makeRoomElsewhere(int busy) {
    try {
      for (int i = 1; i < shards.length && shards[busy].isMakingRoom(); i++) {
        shards[(busy + i) % shards.length].makeRoomIfNearlyFull();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void addAndUnlock(int shard, LongBatch longWords) {
    try {
      shards[shard].addAndUnlock(shortBatches[shard], longWords, lookup);
      shortBatches[shard].size = 0;
      longWords.clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
