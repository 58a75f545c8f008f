package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/**
 * Counts words of 16 bytes or more, which live in the arena. A batch's slots and records are
 * prefetched so that their cache misses overlap. Only the few words that this misses, which are
 * mostly new, are probed one at a time.
 */
final class LongWordTable {
  private static final int BATCH = WordSink.BATCH_WORDS;

  private final WordArena arena;
  private final HashIndex index;
  private int size;

  /** The table's words must be the only ones in the arena. */
  LongWordTable(WordArena arena, int leastCapacity) {
    this.arena = arena;
    this.index = new HashIndex(Math.max(leastCapacity, 2 * BATCH));
  }

  int size() {
    return size;
  }

  int repeatedWords() {
    return (int) Arrays.stream(arena.references()).filter(word -> arena.count(word) > 1).count();
  }

  /** How many words can be added before the table lacks room for another batch. */
  int room() {
    return index.capacity() - size - BATCH;
  }

  /** 1 for most words that are here, and 0 for nearly all that are not. */
  int mayHold(int hash) {
    return index.firstSlotMatches(hash);
  }

  void addAll(LongBatch batch, Lookup lookup) {
    index.findAll(batch.hashes, batch.size, lookup.candidates);
    arena.prefetch(lookup.candidates, 0, batch.size);
    int missed = arena.countMatches(batch, lookup.candidates, lookup.misses);
    for (int i = 0; i < missed; i++) {
      int word = lookup.misses[i];
      probe(batch.text, batch.spans[word], batch.hashes[word], batch.counts[word]);
    }
  }

  /** For a table that stays in cache. Lists the words that it misses, and says how many. */
  int countKnown(LongBatch batch, Lookup lookup) {
    index.findAll(batch.hashes, batch.size, lookup.candidates);
    return arena.countMatches(batch, lookup.candidates, lookup.misses);
  }

  void add(byte[] text, long span, int hash, long amount) {
    if (room() <= 0) {
      grow();
    }
    probe(text, span, hash, amount);
  }

  /** Forgets the words, which stay in the arena. */
  void clear() {
    index.clear();
    size = 0;
  }

  void grow() {
    index.grow(size, this::hashRecords);
  }

  private int hashRecords(int before, int words, int[] ids, int[] hashes) {
    int reference = before;
    for (int word = 0; word < words; word++) {
      reference = arena.next(reference);
      ids[word] = reference;
      hashes[word] = WordHash.ofLong(arena.page(reference), arena.span(reference));
    }
    return reference;
  }

  private void probe(byte[] text, long span, int hash, long amount) {
    int position = index.seek(hash, hash);
    while (index.idAt(position) != HashIndex.NONE) {
      if (arena.countIfEqual(index.idAt(position), text, span, amount)) {
        return;
      }
      position = index.seek(hash, position + 1);
    }
    int length = LongWord.length(span);
    int reference = arena.allocate(length, amount);
    Bytes.copyPadded(
        text, LongWord.start(span), arena.page(reference), WordArena.start(reference), length);
    index.put(position, hash, reference);
    size++;
  }
}
