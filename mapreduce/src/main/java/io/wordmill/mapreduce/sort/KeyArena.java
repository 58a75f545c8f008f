package io.wordmill.mapreduce.sort;

import io.wordmill.mapreduce.shuffle.Values;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Keys with their values, in one array. A key is known by the offset of its entry.
 *
 * <pre>
 * entry: partition, key length, last item, last chunk, its limit; the key; the first chunk
 * chunk: next chunk or 0, end of the items; items as in {@link Values}
 * </pre>
 *
 * Each chunk of a key is twice the size of the one before, so that a rare key wastes little room,
 * and a frequent key's values are read with few cache misses.
 */
final class KeyArena {
  private static final int PARTITION = 0;
  private static final int KEY_LENGTH = 4;
  private static final int LAST_ITEM = 8;
  private static final int LAST_CHUNK = 12;
  private static final int CHUNK_LIMIT = 16;
  private static final int KEY = 20;

  private static final int NEXT_CHUNK = 0;
  private static final int ITEMS_END = 4;
  private static final int ITEMS = 8;
  private static final int MAX_CHUNK = 2048;

  /** The most that adding a record takes, beside the record itself. */
  static final int MAX_OVERHEAD = KEY + MAX_CHUNK;

  /** Offset 0 means "none", and reads as an entry of zeros. */
  private static final int FIRST_ENTRY = KEY;

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final int budget;
  private byte[] bytes;
  private int used = FIRST_ENTRY;

  KeyArena(int budget) {
    this.budget = budget;
    bytes = new byte[budget / 64];
  }

  /** Adds a key with its first value, and returns its entry. */
  int addKey(int partition, byte[] record, int start, int keyLength, int valueLength) {
    int entry = allocate(KEY + keyLength + ITEMS + Values.itemSize(valueLength));
    set(entry + PARTITION, partition);
    set(entry + KEY_LENGTH, keyLength);
    System.arraycopy(record, start, bytes, entry + KEY, keyLength);
    int chunk = entry + KEY + keyLength;
    startChunk(entry, chunk);
    addItem(entry, chunk, chunk + ITEMS, record, start + keyLength, valueLength);
    return entry;
  }

  void addValue(int entry, byte[] record, int start, int length) {
    int last = get(entry + LAST_ITEM);
    if (Values.readLength(bytes, last) == length) {
      int value = last + Values.lengthSize(length);
      if (bytes[value + length] != (byte) Values.MAX_REPEATS
          && ShortBytes.equal(bytes, value, record, start, length)) {
        bytes[value + length]++;
        return;
      }
    }
    addOtherValue(entry, record, start, length);
  }

  private void addOtherValue(int entry, byte[] record, int start, int length) {
    int chunk = get(entry + LAST_CHUNK);
    int end = itemsEnd(chunk);
    int limit = get(entry + CHUNK_LIMIT);
    int size = Values.itemSize(length);
    if (size > limit - end) {
      int next = allocate(Math.max(ITEMS + size, 2 * Math.min(limit - chunk, MAX_CHUNK / 2)));
      set(chunk + NEXT_CHUNK, next);
      startChunk(entry, next);
      chunk = next;
      end = next + ITEMS;
    }
    addItem(entry, chunk, end, record, start, length);
  }

  boolean hasKey(int entry, int partition, byte[] key, int start, int length) {
    return keyLength(entry) == length
        && partition(entry) == partition
        && ShortBytes.equal(bytes, entry + KEY, key, start, length);
  }

  /** Reads what adding a value to the entry will touch. The entry may be 0. */
  int prefetch(int entry) {
    return bytes[entry] + bytes[get(entry + LAST_ITEM)];
  }

  /** Goes on for at least eight bytes after any key or value. */
  byte[] bytes() {
    return bytes;
  }

  int size() {
    return used;
  }

  void clear() {
    used = FIRST_ENTRY;
  }

  int partition(int entry) {
    return get(entry + PARTITION);
  }

  int keyStart(int entry) {
    return entry + KEY;
  }

  int keyLength(int entry) {
    return get(entry + KEY_LENGTH);
  }

  int nextChunk(int chunk) {
    return get(chunk + NEXT_CHUNK);
  }

  int itemsStart(int chunk) {
    return chunk + ITEMS;
  }

  int itemsEnd(int chunk) {
    return get(chunk + ITEMS_END);
  }

  /** The chunk must be the last thing allocated. */
  private void startChunk(int entry, int chunk) {
    set(chunk + NEXT_CHUNK, 0);
    set(entry + LAST_CHUNK, chunk);
    set(entry + CHUNK_LIMIT, used);
  }

  private void addItem(int entry, int chunk, int at, byte[] record, int start, int length) {
    set(entry + LAST_ITEM, at);
    set(chunk + ITEMS_END, Values.writeItem(bytes, at, record, start, length));
  }

  private int allocate(int size) {
    int start = used;
    used = Math.addExact(start, size);
    if (used > bytes.length - Long.BYTES) {
      // Only a single record that is larger than the budget goes past it.
      int grown = (int) Math.min(4L * bytes.length, budget);
      bytes = Arrays.copyOf(bytes, Math.max(grown, used + Long.BYTES));
    }
    return start;
  }

  private int get(int at) {
    return (int) INT.get(bytes, at);
  }

  private void set(int at, int value) {
    INT.set(bytes, at, value);
  }
}
