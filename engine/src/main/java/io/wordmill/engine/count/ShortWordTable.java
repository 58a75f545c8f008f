package io.wordmill.engine.count;

import io.wordmill.engine.bytes.Bytes;
import io.wordmill.engine.merge.MergeCursor;
import java.util.Arrays;

/**
 * Counts words of up to 15 bytes, each held as two longs: a head of 8 bytes, and a tail of 7 with
 * the length on top.
 *
 * <p>Entries lie densely in order of arrival, which keeps the frequent words together in cache, and
 * an open-addressing index points at them. A batch goes through short loops without branches, so
 * the processor overlaps their cache misses. Only words that are not in their first slot are
 * probed.
 */
final class ShortWordTable {
  static final int MAX_LENGTH = 15;

  /** An entry and two slots, twice over just after growing. */
  static final int MAX_BYTES_PER_WORD = 2 * (3 * Long.BYTES + 2 * Integer.BYTES);

  private static final int HEAD = 0;
  private static final int TAIL = 1;
  private static final int COUNT = 2;
  private static final int STRIDE = 3;
  private static final int BATCH = WordSink.BATCH_WORDS;
  private static final int INITIAL_ENTRIES = 4 * BATCH;
  private static final long[] HEAD_MASKS = new long[MAX_LENGTH + 1];
  private static final long[] TAIL_MASKS = new long[MAX_LENGTH + 1];

  static {
    for (int length = 0; length <= MAX_LENGTH; length++) {
      HEAD_MASKS[length] = length < 8 ? (1L << (8 * length)) - 1 : -1;
      TAIL_MASKS[length] = length < 8 ? 0 : (1L << (8 * (length - 8))) - 1;
    }
  }

  /** The low bits of a slot are an entry's number, the rest are from its hash. Zero is free. */
  private int[] slots = new int[2 * INITIAL_ENTRIES];

  /** Entry 0 is what free slots point at, and equals no word. */
  private long[] entries = new long[STRIDE * INITIAL_ENTRIES];

  private int nextEntry = 1;

  private final long[] heads = new long[BATCH];
  private final long[] tails = new long[BATCH];
  private final int[] hashes = new int[BATCH];
  private final int[] candidates = new int[BATCH];
  private final int[] misses = new int[BATCH];

  /** Takes what touching reads, so that the compiler cannot leave the reads out. */
  @SuppressWarnings("unused")
  private long touched;

  ShortWordTable() {
    entries[TAIL] = -1;
  }

  int size() {
    return nextEntry - 1;
  }

  /**
   * Counts the short words of a batch. Lists the others in {@code longWords}, and says how many.
   */
  int addAll(byte[] text, int[] bounds, int words, int[] longWords) {
    makeRoom(words);
    int shortWords = loadKeys(text, bounds, words, longWords);
    hashAll(shortWords);
    findCandidates(shortWords);
    touchCandidates(shortWords);
    int missed = countMatches(shortWords);
    probeMisses(missed);
    return words - shortWords;
  }

  void add(byte[] text, int start, int length, long amount) {
    makeRoom(1);
    long head = head(text, start, length);
    long tail = tail(text, start, length);
    probe(head, tail, WordHash.ofShort(head, tail), amount);
  }

  /** Moves every word into the arena. */
  void drainTo(WordArena arena) {
    for (int entry = 1; entry < nextEntry; entry++) {
      long tail = entries[STRIDE * entry + TAIL];
      int reference = arena.allocate((int) (tail >>> 56), entries[STRIDE * entry + COUNT]);
      Bytes.putLong(
          arena.page(reference), WordArena.start(reference), entries[STRIDE * entry + HEAD]);
      Bytes.putLong(arena.page(reference), WordArena.start(reference) + Long.BYTES, tail);
    }
    Arrays.fill(slots, 0);
    nextEntry = 1;
  }

  /** Writes each word to both lists, and advances only the one where it belongs. */
  private int loadKeys(byte[] text, int[] bounds, int words, int[] longWords) {
    int shortWords = 0;
    for (int word = 0; word < words; word++) {
      int start = bounds[2 * word];
      int length = bounds[2 * word + 1] - start;
      heads[shortWords] = head(text, start, length);
      tails[shortWords] = tail(text, start, length);
      longWords[word - shortWords] = word;
      shortWords += (length - MAX_LENGTH - 1) >>> 31;
    }
    return shortWords;
  }

  private void hashAll(int words) {
    for (int word = 0; word < words; word++) {
      hashes[word] = WordHash.ofShort(heads[word], tails[word]);
    }
  }

  private void findCandidates(int words) {
    int[] index = slots;
    int mask = index.length - 1;
    for (int word = 0; word < words; word++) {
      candidates[word] = STRIDE * (index[hashes[word] & mask] & mask);
    }
  }

  /** The tighter a loop, the more of its cache misses are under way at once. */
  private void touchCandidates(int words) {
    long[] table = entries;
    long sum = 0;
    for (int word = 0; word < words; word++) {
      sum += table[candidates[word] + HEAD] + table[candidates[word] + COUNT];
    }
    touched = sum;
  }

  private int countMatches(int words) {
    long[] table = entries;
    int missed = 0;
    for (int word = 0; word < words; word++) {
      int at = candidates[word];
      long difference = (table[at + HEAD] ^ heads[word]) | (table[at + TAIL] ^ tails[word]);
      int miss = (int) ((difference | -difference) >>> 63);
      table[at + COUNT] += 1 - miss;
      misses[missed] = word;
      missed += miss;
    }
    return missed;
  }

  private void probeMisses(int missed) {
    for (int i = 0; i < missed; i++) {
      int word = misses[i];
      probe(heads[word], tails[word], hashes[word], 1);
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

  private static long head(byte[] text, int start, int length) {
    return Bytes.getLong(text, start) & HEAD_MASKS[length & MAX_LENGTH];
  }

  private static long tail(byte[] text, int start, int length) {
    return (Bytes.getLong(text, start + Long.BYTES) & TAIL_MASKS[length & MAX_LENGTH])
        | ((long) length << 56);
  }
}
