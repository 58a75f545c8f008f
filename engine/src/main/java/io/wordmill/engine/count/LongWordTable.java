package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/**
 * Counts words of 16 bytes or more, which live in the arena. A batch is hashed first, then its
 * slots and records are prefetched so that their cache misses overlap, and only then is it probed.
 */
final class LongWordTable {
  /** Two slots, twice over just after growing. The arena is counted apart. */
  static final int MAX_BYTES_PER_WORD = 2 * 2 * Long.BYTES;

  private static final int BATCH = WordSink.BATCH_WORDS;

  /**
   * The words that came first are mostly the frequent ones, and in cache without being prefetched.
   */
  private static final int FIRST_COLD_REFERENCE = 1 << 20;

  private final WordArena arena;

  /** A hash in the high half, and a reference plus one in the low half. Zero is free. */
  private long[] slots = new long[4 * BATCH];

  private int size;
  private final int[] hashes = new int[BATCH];
  private final long[] firstSlots = new long[BATCH];
  private final int[] candidates = new int[BATCH];

  LongWordTable(WordArena arena) {
    this.arena = arena;
  }

  int size() {
    return size;
  }

  /** Counts the words of a batch that {@code chosen} lists. */
  void addAll(byte[] text, int[] bounds, int[] chosen, int words) {
    makeRoom(words);
    hashAll(text, bounds, chosen, words);
    readFirstSlots(words);
    arena.prefetch(candidates, 0, findCandidates(words));
    for (int i = 0; i < words; i++) {
      probe(text, bounds[2 * chosen[i]], bounds[2 * chosen[i] + 1], hashes[i], 1);
    }
  }

  void add(byte[] text, int start, int end, long amount) {
    makeRoom(1);
    probe(text, start, end, WordHash.ofLong(text, start, end), amount);
  }

  /** Forgets the words, which stay in the arena. */
  void clear() {
    Arrays.fill(slots, 0);
    size = 0;
  }

  private void hashAll(byte[] text, int[] bounds, int[] chosen, int words) {
    for (int i = 0; i < words; i++) {
      hashes[i] = WordHash.ofLong(text, bounds[2 * chosen[i]], bounds[2 * chosen[i] + 1]);
    }
  }

  private void readFirstSlots(int words) {
    long[] table = slots;
    for (int i = 0; i < words; i++) {
      firstSlots[i] = table[hashes[i] & (table.length - 1)];
    }
  }

  /** Lists the cold records that have the hash of a word. */
  private int findCandidates(int words) {
    long[] table = slots;
    int found = 0;
    for (int i = 0; i < words; i++) {
      long slot = firstSlots[i];
      for (int next = hashes[i] + 1; hash(slot) != hashes[i] && slot != 0; next++) {
        slot = table[next & (table.length - 1)];
      }
      candidates[found] = reference(slot);
      found += ~(reference(slot) - FIRST_COLD_REFERENCE) >>> 31;
    }
    return found;
  }

  private void probe(byte[] text, int start, int end, int hash, long amount) {
    int mask = slots.length - 1;
    int position = hash & mask;
    for (long slot = slots[position]; slot != 0; slot = slots[position]) {
      if (hash(slot) == hash && arena.holds(reference(slot), text, start, end)) {
        arena.addToCount(reference(slot), amount);
        return;
      }
      position = (position + 1) & mask;
    }
    int reference = arena.allocate(end - start, amount);
    Bytes.copy(text, start, arena.page(reference), WordArena.start(reference), end - start);
    slots[position] = ((long) hash << 32) | (reference + 1L);
    size++;
  }

  private void makeRoom(int words) {
    if (2 * (size + words) > slots.length) {
      grow();
    }
  }

  private void grow() {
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

  private static int hash(long slot) {
    return (int) (slot >>> 32);
  }

  private static int reference(long slot) {
    return (int) slot - 1;
  }
}
