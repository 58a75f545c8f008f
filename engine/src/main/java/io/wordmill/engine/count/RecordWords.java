package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/**
 * A growing set of the current record's words. Each new one is copied into a buffer, after its
 * length, and passed on from there in a batch.
 *
 * <p>A slot holds a word's hash, and its position among all the bytes that were ever copied. A
 * position before the current record marks a free slot, so a new record clears nothing.
 */
final class RecordWords {
  /** Small enough for the slots of ordinary records to stay in the first-level cache. */
  private static final int FIRST_SLOTS = 2048;

  private static final int BUFFER = 32 << 10;

  /** The slots are between an eighth and a quarter full, and are copied when they double. */
  private static final int SLOT_BYTES_PER_WORD = 12 * Long.BYTES;

  private static final int MAX_POSITION = 1 << 30;

  private final WordSink sink;
  private final int[] batch = new int[2 * WordSink.BATCH_WORDS];
  private int batchSize;
  private long[] slots = new long[FIRST_SLOTS];
  private byte[] buffer = new byte[2 * BUFFER];
  private int length;

  /** The position of {@code buffer[0]}. */
  private int base;

  /** Where the record starts in the buffer. */
  private int recordStart;

  private int words;

  RecordWords(WordSink sink) {
    this.sink = sink;
  }

  void startRecord() {
    if (length > BUFFER) {
      flush();
      base += length;
      length = 0;
      if (base > MAX_POSITION || buffer.length > 32 * BUFFER) {
        slots = new long[FIRST_SLOTS];
        buffer = new byte[2 * BUFFER];
        base = 0;
      }
    }
    recordStart = length;
    words = 0;
  }

  /**
   * Returns false for a new word that does not fit in the limit. As long as the limit does not
   * rise, that word will not fit later in the record either.
   */
  boolean add(byte[] text, int start, int end, long limitBytes) {
    int wordLength = end - start;
    int hash = WordHash.high(WordHash.wide(text, start, end));
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (long entry = slots[slot]; isInRecord(entry); entry = slots[slot]) {
      if ((int) (entry >>> Integer.SIZE) == hash
          && isAt((int) entry - base, text, start, wordLength)) {
        return true;
      }
      slot = (slot + 1) & mask;
    }
    // The buffer is also copied when it doubles.
    if (3L * (length - recordStart + wordLength) + (long) SLOT_BYTES_PER_WORD * words
        > limitBytes) {
      return false;
    }
    slots[slot] = ((long) hash << Integer.SIZE) | (base + append(text, start, wordLength));
    if (4 * ++words > slots.length) {
      growSlots();
    }
    return true;
  }

  void flush() {
    sink.addAll(buffer, batch, batchSize / 2);
    batchSize = 0;
  }

  private boolean isInRecord(long entry) {
    return (int) entry > base + recordStart;
  }

  private boolean isAt(int at, byte[] text, int start, int wordLength) {
    return Bytes.getInt(buffer, at - Integer.BYTES) == wordLength
        && Bytes.commonPrefix(buffer, at, text, start, wordLength) == wordLength;
  }

  /** Returns where the copy starts. */
  private int append(byte[] text, int start, int wordLength) {
    int at = length + Integer.BYTES;
    length = at + wordLength;
    if (length + Bytes.PADDING > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, length + Bytes.PADDING));
    }
    Bytes.putInt(buffer, at - Integer.BYTES, wordLength);
    Bytes.copy(text, start, buffer, at, wordLength);
    batch[batchSize] = at;
    batch[batchSize + 1] = length;
    batchSize += 2;
    if (batchSize == batch.length) {
      flush();
    }
    return at;
  }

  private void growSlots() {
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (isInRecord(entry)) {
        int slot = (int) (entry >>> Integer.SIZE) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
