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
  /** Two slots, twice over just after growing. The arena is counted apart. */
  static final int MAX_BYTES_PER_WORD = 2 * 2 * Long.BYTES;

  private static final int BATCH = WordSink.BATCH_WORDS;
  private static final int[] ALL_WORDS = new int[BATCH];

  static {
    Arrays.setAll(ALL_WORDS, word -> word);
  }

  private final WordArena arena;

  /** A hash in the high half, and a reference plus one in the low half. Zero is free. */
  private long[] slots;

  private int size;

  LongWordTable(WordArena arena, int leastSlots) {
    this.arena = arena;
    this.slots = new long[Math.max(leastSlots, 4 * BATCH)];
  }

  int size() {
    return size;
  }

  int repeatedWords() {
    int repeated = 0;
    for (long slot : slots) {
      repeated += slot != 0 && arena.count(reference(slot)) > 1 ? 1 : 0;
    }
    return repeated;
  }

  /** How many words can be added before the table lacks room for another batch. */
  int room() {
    return slots.length / 2 - size - BATCH;
  }

  void addAll(LongBatch batch, Lookup lookup) {
    int missed = countKnown(batch, lookup, Integer.MAX_VALUE);
    for (int i = 0; i < missed; i++) {
      int word = lookup.misses[i];
      probe(batch.text, batch.start(word), batch.end(word), batch.hashes[word], batch.counts[word]);
    }
  }

  /**
   * Counts most words that are here already, in up to so many probes. Lists the others as misses,
   * and says how many. All words take each probe together, so none has a loop of its own.
   */
  int countKnown(LongBatch batch, Lookup lookup, int probes) {
    int[] misses = lookup.misses;
    System.arraycopy(ALL_WORDS, 0, misses, 0, batch.size);
    int found = 0;
    int foundBefore = -1;
    for (int step = 0; step < probes && found > foundBefore; step++) {
      foundBefore = found;
      readSlots(batch.hashes, misses, batch.size - found, step, lookup.slots);
      found = takeCandidates(batch.hashes, batch.size - found, found, lookup);
    }
    lookup.prefetched = arena.prefetch(lookup.candidates, 0, found);
    return countMatches(batch, lookup, found);
  }

  void add(byte[] text, int start, int end, int hash, long amount) {
    if (room() <= 0) {
      grow();
    }
    probe(text, start, end, hash, amount);
  }

  /** Forgets the words, which stay in the arena. */
  void clear() {
    Arrays.fill(slots, 0);
    size = 0;
  }

  /** The tighter a loop, the more of its cache misses are under way at once. */
  private void readSlots(int[] hashes, int[] words, int count, int step, long[] read) {
    long[] table = slots;
    for (int i = 0; i < count; i++) {
      read[i] = table[(hashes[words[i]] + step) & (table.length - 1)];
    }
  }

  /** Writes each word as a candidate and as a miss, and advances only the list where it belongs. */
  private static int takeCandidates(int[] hashes, int count, int foundBefore, Lookup lookup) {
    int found = foundBefore;
    for (int i = 0; i < count; i++) {
      int word = lookup.misses[i];
      // This fits 31 bits only if the slot is taken and has the word's hash.
      long reference = lookup.slots[i] - slot(hashes[word], 0);
      lookup.candidates[found] = (int) reference;
      lookup.words[found] = word;
      lookup.misses[i + foundBefore - found] = word;
      found += (int) (((reference >>> 31) - 1) >>> 63);
    }
    return found;
  }

  private int countMatches(LongBatch batch, Lookup lookup, int found) {
    byte[] text = batch.text;
    int[] bounds = batch.bounds;
    long[] counts = batch.counts;
    int[] words = lookup.words;
    int[] candidates = lookup.candidates;
    int missed = batch.size - found;
    for (int i = 0; i < found; i++) {
      int word = words[i];
      int start = bounds[2 * word];
      int length = bounds[2 * word + 1] - start;
      if (!arena.countIfEqual(candidates[i], text, start, length, counts[word])) {
        lookup.misses[missed++] = word;
      }
    }
    return missed;
  }

  private void probe(byte[] text, int start, int end, int hash, long amount) {
    int mask = slots.length - 1;
    int position = hash & mask;
    for (long slot = slots[position]; slot != 0; slot = slots[position]) {
      if (hash(slot) == hash
          && arena.countIfEqual(reference(slot), text, start, end - start, amount)) {
        return;
      }
      position = (position + 1) & mask;
    }
    int reference = arena.allocate(end - start, amount);
    Bytes.copyPadded(text, start, arena.page(reference), WordArena.start(reference), end - start);
    slots[position] = slot(hash, reference);
    size++;
  }

  void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int position = hash(slot) & mask;
        while (slots[position] != 0) {
          position = (position + 1) & mask;
        }
        slots[position] = slot;
      }
    }
  }

  private static long slot(int hash, int reference) {
    return ((long) hash << 32) + reference + 1;
  }

  private static int hash(long slot) {
    return (int) (slot >>> 32);
  }

  private static int reference(long slot) {
    return (int) slot - 1;
  }
}
