package io.wordmill.engine.count;

import static io.wordmill.engine.count.ShortKey.COUNT;
import static io.wordmill.engine.count.ShortKey.HEAD;
import static io.wordmill.engine.count.ShortKey.STRIDE;
import static io.wordmill.engine.count.ShortKey.TAIL;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.MergeCursor;
import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/**
 * Counts words of up to 15 bytes.
 *
 * <p>Entries lie densely in order of arrival, which keeps the frequent words together in cache, and
 * an open-addressing index points at them. A batch goes through short loops, so the processor
 * overlaps their cache misses. Only words that are new, or share a hash, are probed.
 */
final class ShortWordTable {
  /** An entry and two slots, twice over just after growing. */
  static final int MAX_BYTES_PER_WORD = 2 * (3 * Long.BYTES + 2 * Integer.BYTES);

  private static final int BATCH = WordSink.BATCH_WORDS;
  private static final int INITIAL_ENTRIES = 4 * BATCH;

  /** The low bits of a slot are an entry's number, the rest are from its hash. Zero is free. */
  private int[] slots = new int[2 * INITIAL_ENTRIES];

  /** Entry 0 is what free slots point at, and equals no word. */
  private long[] entries = new long[STRIDE * INITIAL_ENTRIES];

  private int nextEntry = 1;

  private final int[] hashes = new int[BATCH];
  private final int[] candidates = new int[BATCH];
  private final int[] misses = new int[BATCH];

  /** Takes what prefetching reads, so that the compiler cannot leave the reads out. */
  @SuppressWarnings("unused")
  private long prefetched;

  ShortWordTable() {
    entries[TAIL] = ShortKey.VACANT;
  }

  int size() {
    return nextEntry - 1;
  }

  /** Adds a batch of entries, of which some may be vacant. */
  void addAll(long[] batch, int words) {
    makeRoom(words);
    hashAll(batch, words);
    readFirstSlots(words);
    findCandidates(words);
    prefetchCandidates(words);
    probeMisses(batch, countMatches(batch, words));
  }

  void add(byte[] text, int start, int length, long amount) {
    makeRoom(1);
    long head = ShortKey.head(text, start, length);
    long tail = ShortKey.tail(text, start, length);
    probe(head, tail, WordHash.ofShort(head, tail), amount);
  }

  /** Moves every word into the arena. */
  void drainTo(WordArena arena) {
    for (int entry = 1; entry < nextEntry; entry++) {
      long tail = entries[STRIDE * entry + TAIL];
      int reference = arena.allocate(ShortKey.length(tail), entries[STRIDE * entry + COUNT]);
      Bytes.putLong(
          arena.page(reference), WordArena.start(reference), entries[STRIDE * entry + HEAD]);
      Bytes.putLong(arena.page(reference), WordArena.start(reference) + Long.BYTES, tail);
    }
    Arrays.fill(slots, 0);
    nextEntry = 1;
  }

  private void hashAll(long[] batch, int words) {
    for (int word = 0; word < words; word++) {
      hashes[word] = WordHash.ofShort(batch[STRIDE * word + HEAD], batch[STRIDE * word + TAIL]);
    }
  }

  private void readFirstSlots(int words) {
    int[] index = slots;
    for (int word = 0; word < words; word++) {
      candidates[word] = index[hashes[word] & (index.length - 1)];
    }
  }

  /** Finds for each word the entry that has its hash, or entry 0. */
  private void findCandidates(int words) {
    int[] index = slots;
    int mask = index.length - 1;
    for (int word = 0; word < words; word++) {
      int hash = hashes[word];
      int slot = candidates[word];
      for (int next = hash + 1; ((slot ^ hash) & ~mask) != 0 && slot != 0; next++) {
        slot = index[next & mask];
      }
      candidates[word] = STRIDE * (slot & mask);
    }
  }

  /** The tighter a loop, the more of its cache misses are under way at once. */
  private void prefetchCandidates(int words) {
    long[] table = entries;
    long sum = 0;
    for (int word = 0; word < words; word++) {
      sum += table[candidates[word] + HEAD] + table[candidates[word] + COUNT];
    }
    prefetched = sum;
  }

  private int countMatches(long[] batch, int words) {
    long[] table = entries;
    int missed = 0;
    for (int word = 0; word < words; word++) {
      int at = candidates[word];
      int from = STRIDE * word;
      long mismatch = ShortKey.mismatch(table, at, batch[from + HEAD], batch[from + TAIL]);
      table[at + COUNT] = MergeCursor.sum(table[at + COUNT], batch[from + COUNT] & ~mismatch);
      misses[missed] = word;
      missed -= (int) mismatch;
    }
    return missed;
  }

  private void probeMisses(long[] batch, int missed) {
    for (int i = 0; i < missed; i++) {
      int from = STRIDE * misses[i];
      if (batch[from + TAIL] != ShortKey.VACANT) {
        probe(batch[from + HEAD], batch[from + TAIL], hashes[misses[i]], batch[from + COUNT]);
      }
    }
  }

  private void probe(long head, long tail, int hash, long amount) {
    int mask = slots.length - 1;
    int position = hash & mask;
    for (int slot = slots[position]; slot != 0; slot = slots[position]) {
      int at = STRIDE * (slot & mask);
      if (((slot ^ hash) & ~mask) == 0
          && entries[at + HEAD] == head
          && entries[at + TAIL] == tail) {
        entries[at + COUNT] = MergeCursor.sum(entries[at + COUNT], amount);
        return;
      }
      position = (position + 1) & mask;
    }
    int at = STRIDE * nextEntry;
    entries[at + HEAD] = head;
    entries[at + TAIL] = tail;
    entries[at + COUNT] = amount;
    slots[position] = (hash & ~mask) | nextEntry++;
  }

  private void makeRoom(int words) {
    if (2 * (nextEntry + words) > slots.length) {
      grow();
    }
  }

  /** Indexes the entries again in order of arrival, so the frequent ones keep their first slot. */
  private void grow() {
    entries = Arrays.copyOf(entries, 2 * entries.length);
    slots = new int[2 * slots.length];
    int mask = slots.length - 1;
    for (int entry = 1; entry < nextEntry; entry++) {
      int hash = WordHash.ofShort(entries[STRIDE * entry + HEAD], entries[STRIDE * entry + TAIL]);
      int position = hash & mask;
      while (slots[position] != 0) {
        position = (position + 1) & mask;
      }
      slots[position] = (hash & ~mask) | entry;
    }
  }
}
