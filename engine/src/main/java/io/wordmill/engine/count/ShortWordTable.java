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
 * an index points at them. A batch goes through short loops, so the processor overlaps their cache
 * misses. Only words that are new, or share a hash, are probed.
 */
final class ShortWordTable {
  /** An entry, twice over just after growing, and its share of the index. */
  static final int MAX_BYTES_PER_WORD = 2 * STRIDE * Long.BYTES + HashIndex.MAX_BYTES_PER_WORD;

  private static final int BATCH = WordSink.BATCH_WORDS;
  private static final int INITIAL_ENTRIES = 2 * BATCH;

  private final HashIndex index = new HashIndex(INITIAL_ENTRIES);

  /** Entry 0 is what free slots point at, and equals no word. */
  private long[] entries = new long[STRIDE * INITIAL_ENTRIES];

  private int nextEntry = 1;

  ShortWordTable() {
    entries[TAIL] = ShortKey.VACANT;
  }

  int size() {
    return nextEntry - 1;
  }

  int repeatedWords() {
    int repeated = 0;
    for (int entry = 1; entry < nextEntry; entry++) {
      repeated += entries[STRIDE * entry + COUNT] > 1 ? 1 : 0;
    }
    return repeated;
  }

  /** How many words can be added before the table lacks room for another batch. */
  int room() {
    return index.capacity() - nextEntry - BATCH;
  }

  void addAll(ShortBatch batch, Lookup lookup) {
    int[] candidates = lookup.candidates;
    index.findAll(batch.hashes, batch.size, candidates);
    lookup.prefetched = prefetch(candidates, batch.size);
    probeMisses(batch, lookup.misses, countMatches(batch, candidates, lookup.misses));
  }

  void add(byte[] word, int length, long amount) {
    if (room() <= 0) {
      grow();
    }
    long head = ShortKey.head(word, 0, length);
    long tail = ShortKey.tail(word, 0, length);
    probe(head, tail, WordHash.ofShort(head, tail), amount);
  }

  /** Drops the words that a filter does not keep. Only {@link #copyTo} may follow. */
  void retain(WordFilter filter) {
    byte[] word = new byte[2 * Long.BYTES];
    int kept = 1;
    for (int at = STRIDE; at < STRIDE * nextEntry; at += STRIDE) {
      Bytes.putLong(word, 0, entries[at + HEAD]);
      Bytes.putLong(word, Long.BYTES, entries[at + TAIL]);
      if (filter.keeps(word, 0, ShortKey.length(entries[at + TAIL]), entries[at + COUNT])) {
        System.arraycopy(entries, at, entries, STRIDE * kept++, STRIDE);
      }
    }
    nextEntry = kept;
  }

  /** Copies every word into the arena, lists them from an index on, and returns the next index. */
  int copyTo(WordArena arena, int[] references, int from) {
    int end = from + size();
    for (int entry = 1; entry < nextEntry; entry++) {
      long tail = entries[STRIDE * entry + TAIL];
      int reference = arena.allocate(ShortKey.length(tail), entries[STRIDE * entry + COUNT]);
      Bytes.putLong(
          arena.page(reference), WordArena.start(reference), entries[STRIDE * entry + HEAD]);
      Bytes.putLong(arena.page(reference), WordArena.start(reference) + Long.BYTES, tail);
      references[from + entry - 1] = reference;
    }
    return end;
  }

  void clear() {
    index.clear();
    nextEntry = 1;
  }

  /** The tighter a loop, the more of its cache misses are under way at once. */
  private long prefetch(int[] candidates, int words) {
    long[] table = entries;
    long sum = 0;
    for (int word = 0; word < words; word++) {
      int at = STRIDE * candidates[word];
      sum += table[at + HEAD] + table[at + COUNT];
    }
    return sum;
  }

  private int countMatches(ShortBatch batch, int[] candidates, int[] misses) {
    long[] table = entries;
    long[] words = batch.entries;
    int missed = 0;
    for (int word = 0; word < batch.size; word++) {
      int at = STRIDE * candidates[word];
      int from = STRIDE * word;
      long mismatch = ShortKey.mismatch(table, at, words[from + HEAD], words[from + TAIL]);
      table[at + COUNT] = MergeCursor.sum(table[at + COUNT], words[from + COUNT] & ~mismatch);
      misses[missed] = word;
      missed -= (int) mismatch;
    }
    return missed;
  }

  private void probeMisses(ShortBatch batch, int[] misses, int missed) {
    long[] words = batch.entries;
    for (int i = 0; i < missed; i++) {
      int from = STRIDE * misses[i];
      if (words[from + TAIL] != ShortKey.VACANT) {
        probe(words[from + HEAD], words[from + TAIL], batch.hashes[misses[i]], words[from + COUNT]);
      }
    }
  }

  private void probe(long head, long tail, int hash, long amount) {
    int position = index.seek(hash, hash);
    while (index.idAt(position) != HashIndex.NONE) {
      int at = STRIDE * index.idAt(position);
      if (ShortKey.mismatch(entries, at, head, tail) == 0) {
        entries[at + COUNT] = MergeCursor.sum(entries[at + COUNT], amount);
        return;
      }
      position = index.seek(hash, position + 1);
    }
    int at = STRIDE * nextEntry;
    entries[at + HEAD] = head;
    entries[at + TAIL] = tail;
    entries[at + COUNT] = amount;
    index.put(position, hash, nextEntry++);
  }

  void grow() {
    entries = Arrays.copyOf(entries, 2 * entries.length);
    index.grow(size(), this::hashEntries);
  }

  private int hashEntries(int before, int words, int[] ids, int[] hashes) {
    for (int word = 0; word < words; word++) {
      ids[word] = before + 1 + word;
      int at = STRIDE * ids[word];
      hashes[word] = WordHash.ofShort(entries[at + HEAD], entries[at + TAIL]);
    }
    return before + words;
  }
}
