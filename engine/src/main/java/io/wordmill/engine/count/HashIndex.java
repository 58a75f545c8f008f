package io.wordmill.engine.count;

import static io.wordmill.engine.text.WordSink.BATCH_WORDS;

import java.util.Arrays;

/**
 * Finds the ids of words by their hashes, with linear probing. A slot is an int, so that the index
 * of a million words stays in cache: an id in the low bits, and a tag from the hash in those that
 * no id needs. Zero is a free slot, and is no word's id.
 */
final class HashIndex {
  static final int NONE = 0;

  /** Two slots for each word, or four just after the index doubles. */
  static final int MAX_BYTES_PER_WORD = 2 * 2 * Integer.BYTES;

  /** A table's words, in order of arrival. */
  @FunctionalInterface
  interface Words {
    /** Lists so many words that follow an id, and returns the last id. */
    int listAfter(int id, int words, int[] ids, int[] hashes);
  }

  private int[] slots;
  private int idMask;

  /** The capacity is a power of two. */
  HashIndex(int capacity) {
    slots = new int[2 * capacity];
  }

  int capacity() {
    return slots.length / 2;
  }

  /** Finds for each hash the first id that has its tag, or {@link #NONE}. */
  void findAll(int[] hashes, int words, int[] ids) {
    readFirstSlots(hashes, words, ids);
    int[] table = slots;
    int ownBits = idMask;
    for (int word = 0; word < words; word++) {
      int hash = hashes[word];
      int tag = tag(hash);
      int slot = ids[word];
      for (int next = hash + 1; ((slot ^ tag) & ~ownBits) != 0 && slot != 0; next++) {
        slot = table[next & (table.length - 1)];
      }
      ids[word] = slot & ownBits;
    }
  }

  /** 1 if the hash's first slot has its tag, and 0 if not. */
  int firstSlotMatches(int hash) {
    int otherBits = (slots[hash & (slots.length - 1)] ^ tag(hash)) & ~idMask;
    return ((otherBits >>> 1) - 1) >>> 31;
  }

  /** The first position from this one on that has the hash's tag, or is free. */
  int seek(int hash, int from) {
    int mask = slots.length - 1;
    int position = from & mask;
    while (slots[position] != 0 && ((slots[position] ^ tag(hash)) & ~idMask) != 0) {
      position = (position + 1) & mask;
    }
    return position;
  }

  int idAt(int position) {
    return slots[position] & idMask;
  }

  /** Fills a free position. */
  void put(int position, int hash, int id) {
    if (id > idMask) {
      shortenTags(id);
    }
    slots[position] = (tag(hash) & ~idMask) | id;
  }

  void clear() {
    Arrays.fill(slots, 0);
  }

  /** Doubles, and adds the words again in order, so the frequent ones keep their first slot. */
  void grow(int size, Words table) {
    slots = new int[2 * slots.length];
    int[] ids = new int[BATCH_WORDS];
    int[] hashes = new int[BATCH_WORDS];
    int[] prefetched = new int[BATCH_WORDS];
    for (int done = 0, last = NONE; done < size; done += BATCH_WORDS) {
      int words = Math.min(BATCH_WORDS, size - done);
      last = table.listAfter(last, words, ids, hashes);
      readFirstSlots(hashes, words, prefetched);
      putAll(ids, hashes, words);
    }
  }

  private void putAll(int[] ids, int[] hashes, int words) {
    int mask = slots.length - 1;
    for (int word = 0; word < words; word++) {
      int position = hashes[word] & mask;
      while (slots[position] != 0) {
        position = (position + 1) & mask;
      }
      put(position, hashes[word], ids[word]);
    }
  }

  /** The tighter a loop, the more of its cache misses are under way at once. */
  private void readFirstSlots(int[] hashes, int words, int[] read) {
    int[] table = slots;
    for (int word = 0; word < words; word++) {
      read[word] = table[hashes[word] & (table.length - 1)];
    }
  }

  private void shortenTags(int id) {
    int wider = -1 >>> Integer.numberOfLeadingZeros(id);
    int kept = idMask | ~wider;
    for (int position = 0; position < slots.length; position++) {
      slots[position] &= kept;
    }
    idMask = wider;
  }

  /** The highest bits of a hash choose the shard, so they are mixed with the others. */
  private static int tag(int hash) {
    return hash * 0x9e3779b9;
  }
}
