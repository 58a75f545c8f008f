package io.wordmill.mapreduce.sort;

import io.wordmill.mapreduce.shuffle.KeyOrder;
import java.util.Arrays;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.QuickSort;

/**
 * Sorts an arena's entries by partition and key. Equal keys stay in their order of arrival.
 *
 * <p>Each long is four bytes to sort by, above an entry. Those bytes are first the partition, and
 * then, within each run of equal ones, the next four of the key. The job's comparator sorts the
 * runs that remain, which are whole partitions if {@link KeyOrder} does not know it.
 */
final class KeySorter implements IndexedSortable {
  /** Bounds the recursion, for keys with very long common prefixes. */
  private static final int MAX_DEPTH = 256;

  private static final long UPPER_HALF = -1L << Integer.SIZE;

  private final KeyArena arena;
  private final long[] entries;
  private final KeyOrder order;
  private final Progressable heartbeat;
  private final QuickSort quickSort = new QuickSort();

  KeySorter(KeyArena arena, long[] entries, KeyOrder order, Progressable heartbeat) {
    this.arena = arena;
    this.entries = entries;
    this.order = order;
    this.heartbeat = heartbeat;
  }

  /** The upper halves must hold the partitions. */
  void sort(int count) {
    sortRuns(0, count, 0);
  }

  /** Sorts by the upper halves, and then each run of equal ones by its keys from a depth on. */
  private void sortRuns(int from, int to, int depth) {
    Arrays.sort(entries, from, to);
    int start = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || ((entries[i] ^ entries[start]) & UPPER_HALF) != 0) {
        if (i - start > 1) {
          sortKeys(start, i, depth);
        }
        start = i;
      }
    }
  }

  private void sortKeys(int from, int to, int depth) {
    if (depth < MAX_DEPTH && loadPrefixes(from, to, depth)) {
      sortRuns(from, to, depth + Integer.BYTES);
    } else {
      quickSort.sort(this, from, to, heartbeat);
    }
  }

  /** Returns false if no key reaches this depth. */
  private boolean loadPrefixes(int from, int to, int depth) {
    byte[] bytes = arena.bytes();
    int longest = 0;
    for (int i = from; i < to; i++) {
      int entry = (int) entries[i];
      int start = arena.keyStart(entry);
      int length = arena.keyLength(entry);
      longest = Math.max(longest, order.prefixLength(bytes, start, length));
      entries[i] = (order.prefix(bytes, start, length, depth) & UPPER_HALF) | entry;
    }
    return longest > depth;
  }

  @Override
  public int compare(int i, int j) {
    int a = (int) entries[i];
    int b = (int) entries[j];
    byte[] bytes = arena.bytes();
    int sign =
        order.compare(
            bytes,
            arena.keyStart(a),
            arena.keyLength(a),
            bytes,
            arena.keyStart(b),
            arena.keyLength(b));
    return sign != 0 ? sign : Integer.compare(a, b);
  }

  @Override
  public void swap(int i, int j) {
    long first = entries[i];
    entries[i] = entries[j];
    entries[j] = first;
  }
}
