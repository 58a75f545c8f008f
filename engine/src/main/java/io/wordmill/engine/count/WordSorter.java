package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.HadoopPartitioner;
import java.util.Arrays;

/**
 * Sorts references to distinct words by partition and then by bytes: a most-significant-digit radix
 * sort on keys that cache seven bytes of each word. Words are read again only where keys tie.
 *
 * <p>Ranges wait on a stack of their own, since words can share prefixes deeper than a call stack.
 * The lowest is on top, so sorted words can be used while they are still in cache.
 */
final class WordSorter {
  /** A key and a reference, and a copy of each to distribute into. */
  static final int BYTES_PER_WORD = 2 * (Long.BYTES + Integer.BYTES);

  private static final int KEY_BYTES = 7;
  private static final int INSERTION_SORT_WORDS = 24;

  /** More buckets than this, and distributing them misses the first-level cache. */
  private static final int MAX_DIGIT_BITS = 11;

  /** The words of a range this small stay in a core's own cache once they are read. */
  private static final int CACHED_WORDS = 8192;

  private int[] bucketEnds = {};
  private long[] keys = {};
  private long[] spareKeys = {};
  private int[] spareReferences = {};
  private int[] references = {};
  private int[] pending = {};
  private int pendingSize;
  private int size;
  private int prefetchedEnd;

  /** Returns where each partition will end. */
  int[] begin(WordArena arena, int[] wordReferences, int words, HadoopPartitioner partitioner) {
    references = wordReferences;
    size = words;
    prefetchedEnd = 0;
    if (keys.length < words) {
      int capacity = words + words / 8;
      keys = new long[capacity];
      spareKeys = new long[capacity];
      spareReferences = new int[capacity];
    }
    if (partitioner.partitions() > 1) {
      // The partition is a key of its own, one step before the first bytes.
      push(0, words, -KEY_BYTES);
      return loadPartitions(arena, partitioner);
    }
    if (words > 0) {
      loadKeys(arena, 0, words, 0);
      push(0, words, 0);
    }
    return new int[] {words};
  }

  private int[] loadPartitions(WordArena arena, HadoopPartitioner partitioner) {
    int[] ends = new int[partitioner.partitions()];
    for (int i = 0; i < size; i++) {
      int partition = partitionOf(arena, references[i], partitioner);
      keys[i] = partition;
      ends[partition]++;
    }
    for (int partition = 1; partition < ends.length; partition++) {
      ends[partition] += ends[partition - 1];
    }
    return ends;
  }

  private static int partitionOf(WordArena arena, int reference, HadoopPartitioner partitioner) {
    return partitioner.partitionOf(
        arena.page(reference), WordArena.start(reference), arena.length(reference));
  }

  int[] references() {
    return references;
  }

  /** The index after the last reference that this sorts. */
  int end() {
    return size;
  }

  /**
   * Hands the lowest words, which start at {@code from}, to a sorter that another thread can use.
   * It gets about as many as are wanted, and none from {@code limit} on, where a partition ends.
   */
  WordSorter splitOff(WordArena arena, int from, int wanted, int limit) {
    WordSorter part = new WordSorter();
    part.references = references;
    part.keys = keys;
    part.spareReferences = spareReferences;
    part.spareKeys = spareKeys;
    part.prefetchedEnd = from;
    part.size = from + Math.min(wanted, limit - from);
    while (pendingSize > 0 && pending[pendingSize - 3] < part.size) {
      pendingSize -= 3;
      int start = pending[pendingSize];
      int end = pending[pendingSize + 1];
      int depth = pending[pendingSize + 2];
      if (end > limit || end - start > wanted) {
        sortRange(arena, start, end, depth);
      } else {
        part.push(start, end, depth);
        part.size = Math.max(part.size, end);
      }
    }
    part.reversePending();
    return part;
  }

  private void reversePending() {
    int[] reversed = new int[pendingSize];
    for (int at = 0; at < pendingSize; at += 3) {
      System.arraycopy(pending, at, reversed, pendingSize - 3 - at, 3);
    }
    pending = reversed;
  }

  /** Goes on until the references before {@code end} are in their final places. */
  void sortUpTo(WordArena arena, int end) {
    while (pendingSize > 0 && pending[pendingSize - 3] < end) {
      pendingSize -= 3;
      sortRange(arena, pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
    }
    if (pendingSize == 0) {
      // A table keeps a sorter for each of up to thousands of slices.
      pending = new int[0];
      bucketEnds = new int[0];
    }
  }

  /**
   * Orders a range whose keys hold the bytes from {@code keyDepth}, or leaves its parts pending.
   */
  private void sortRange(WordArena arena, int from, int to, int keyDepth) {
    int depth = keyDepth;
    long differingBits = differingBits(from, to);
    if (differingBits == 0) {
      depth += KEY_BYTES;
      prefetchAhead(arena, from, to);
      differingBits = loadKeys(arena, from, to, depth);
    }
    if (differingBits == 0) {
      depth = commonPrefix(arena, from, to, depth + KEY_BYTES);
      differingBits = loadKeys(arena, from, to, depth);
    }
    if (to - from <= INSERTION_SORT_WORDS) {
      insertionSort(from, to);
      pushTies(from, to, depth);
    } else {
      distribute(from, to, depth, differingBits);
    }
  }

  /** Most ties are of a few words, too few for their cache misses to overlap. */
  private void prefetchAhead(WordArena arena, int from, int to) {
    if (to > prefetchedEnd && to - from <= CACHED_WORDS) {
      int start = Math.max(from, prefetchedEnd);
      prefetchedEnd = Math.min(size, Math.max(to, from + WordArena.PREFETCH_RECORDS));
      arena.prefetch(references, start, prefetchedEnd);
    }
  }

  /** Skips a long shared prefix in one pass. */
  private int commonPrefix(WordArena arena, int from, int to, int known) {
    int common = Integer.MAX_VALUE;
    for (int i = from + 1; i < to; i++) {
      common = Math.min(common, arena.commonPrefix(references[from], references[i], known));
    }
    return common;
  }

  private long differingBits(int from, int to) {
    long first = keys[from];
    long bits = 0;
    for (int i = from + 1; i < to; i++) {
      bits |= keys[i] ^ first;
    }
    return bits;
  }

  /** A key's low byte says how much of the word is left, up to 8, so a prefix sorts first. */
  private long loadKeys(WordArena arena, int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      int reference = references[i];
      int left = Math.min(arena.length(reference) - depth, KEY_BYTES + 1);
      long key =
          Bytes.sortKey(
                  arena.page(reference),
                  WordArena.start(reference) + depth,
                  Math.min(left, KEY_BYTES))
              | left;
      // Flipping the sign makes signed comparison order the bytes as unsigned.
      keys[i] = key ^ Long.MIN_VALUE;
    }
    return differingBits(from, to);
  }

  /** Splits a range by a digit that starts at the highest bit in which its keys differ. */
  private void distribute(int from, int to, int depth, long differingBits) {
    int bits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differingBits) - bits);
    int mask = (1 << bits) - 1;
    if (bucketEnds.length <= mask) {
      bucketEnds = new int[mask + 1];
    }
    countDigits(from, to, shift, mask);
    openBuckets(to, depth, mask);
    moveToBuckets(from, to, shift, mask);
    System.arraycopy(spareKeys, from, keys, from, to - from);
    System.arraycopy(spareReferences, from, references, from, to - from);
  }

  private void countDigits(int from, int to, int shift, int mask) {
    Arrays.fill(bucketEnds, 0, mask + 1, 0);
    for (int i = from; i < to; i++) {
      bucketEnds[digit(keys[i], shift, mask)]++;
    }
  }

  private void openBuckets(int to, int depth, int mask) {
    int end = to;
    for (int bucket = mask; bucket >= 0; bucket--) {
      int start = end - bucketEnds[bucket];
      bucketEnds[bucket] = start;
      push(start, end, depth);
      end = start;
    }
  }

  private void moveToBuckets(int from, int to, int shift, int mask) {
    for (int i = from; i < to; i++) {
      int target = bucketEnds[digit(keys[i], shift, mask)]++;
      spareKeys[target] = keys[i];
      spareReferences[target] = references[i];
    }
  }

  private static int digit(long key, int shift, int mask) {
    return (int) ((key ^ Long.MIN_VALUE) >>> shift) & mask;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int reference = references[i];
      int hole = i;
      for (; hole > from && keys[hole - 1] > key; hole--) {
        keys[hole] = keys[hole - 1];
        references[hole] = references[hole - 1];
      }
      keys[hole] = key;
      references[hole] = reference;
    }
  }

  private void pushTies(int from, int to, int depth) {
    int end = to;
    for (int i = to - 1; i >= from; i--) {
      if (i == from || keys[i] != keys[i - 1]) {
        push(i, end, depth);
        end = i;
      }
    }
  }

  private void push(int from, int to, int depth) {
    if (to - from > 1) {
      if (pendingSize == pending.length) {
        pending = Arrays.copyOf(pending, 2 * pending.length + 3);
      }
      pending[pendingSize] = from;
      pending[pendingSize + 1] = to;
      pending[pendingSize + 2] = depth;
      pendingSize += 3;
    }
  }
}
