package io.wordmill.engine.count;

import static io.wordmill.engine.count.ShortKey.HEAD;
import static io.wordmill.engine.count.ShortKey.STRIDE;
import static io.wordmill.engine.count.ShortKey.TAIL;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/**
 * The short words of a record that has few, as most have. No branch depends on whether a word is
 * new, as that cannot be predicted. The words are passed on in a batch, after their record ends.
 *
 * <p>An entry has a record's number in place of a count, so a new record clears nothing.
 */
final class SmallRecordWords {
  private static final int RECORD = ShortKey.COUNT;
  private static final int PLACE_BITS = 11;
  private static final int KEY_BYTES = 2 * Long.BYTES;
  private static final int BATCH = WordSink.BATCH_WORDS;

  private final WordSink sink;

  /** Probing does not wrap around, so there is room for every word after the last place. */
  private final long[] entries = new long[STRIDE * ((1 << PLACE_BITS) + BATCH)];

  private final byte[] keys = new byte[KEY_BYTES * BATCH + Bytes.PADDING];
  private final int[] keyBounds = new int[2 * BATCH];
  private int size;
  private long record = 1;

  /** Where the words of the current record start in the batch. */
  private int recordStart;

  SmallRecordWords(WordSink sink) {
    this.sink = sink;
  }

  void startRecord() {
    if (size > BATCH / 2) {
      flush();
    }
    record++;
    recordStart = size;
  }

  /** Stops at a word that is long or does not fit. Returns the index of the first not added. */
  int addWhileRoom(byte[] text, int[] bounds, int from, int to) {
    int word = from;
    int last;
    do {
      last = Math.min(to, word + BATCH - size);
      word = addWhileShort(text, bounds, word, last);
    } while (word == last && word < to && !isFull());
    return word;
  }

  boolean isFull() {
    return size == BATCH;
  }

  /**
   * Gives the words of the current record to another set. None may be added until the next record.
   */
  void moveRecordTo(WordSink other) {
    int end = size;
    size = recordStart;
    other.addAll(keys, Arrays.copyOfRange(keyBounds, 2 * size, 2 * end), end - size);
  }

  /** Call this only when a record has ended. */
  void flush() {
    sink.addAll(keys, keyBounds, size);
    size = 0;
  }

  /** Writes each word to the batch, and advances only if it is new. */
  private int addWhileShort(byte[] text, int[] bounds, int from, int to) {
    long[] table = entries;
    long current = record;
    int key = size;
    int word = from;
    for (; word < to; word++) {
      int start = bounds[2 * word];
      int length = bounds[2 * word + 1] - start;
      if (length > ShortKey.MAX_LENGTH) {
        break;
      }
      long head = ShortKey.head(text, start, length);
      long tail = ShortKey.tail(text, start, length);
      int at = find(table, current, head, tail);
      Bytes.putLong(keys, KEY_BYTES * key, head);
      Bytes.putLong(keys, KEY_BYTES * key + Long.BYTES, tail);
      keyBounds[2 * key] = KEY_BYTES * key;
      keyBounds[2 * key + 1] = KEY_BYTES * key + length;
      int isNew = (int) ((table[at + RECORD] - current) >>> 63);
      key += isNew;
      table[at + HEAD] = head;
      table[at + TAIL] = tail;
      table[at + RECORD] = current;
    }
    size = key;
    return word;
  }

  /** The word's entry, or else one of an earlier record. */
  private static int find(long[] table, long record, long head, long tail) {
    int at = STRIDE * WordHash.weak(head, tail, PLACE_BITS);
    while (holdsOtherWordOfRecord(table, at, record, head, tail)) {
      at += STRIDE;
    }
    return at;
  }

  /** Tests both conditions in one branch, which is seldom taken. */
  private static boolean holdsOtherWordOfRecord(
      long[] table, int at, long record, long head, long tail) {
    long isEarlier = (table[at + RECORD] - record) >> 63;
    return (ShortKey.mismatch(table, at, head, tail) & ~isEarlier) != 0;
  }
}
