package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/** Words of 16 bytes or more on their way to a table, as bounds in a padded text. */
final class LongBatch {
  private static final byte[] NO_TEXT = {};

  final int[] bounds;
  final int[] hashes;
  final long[] counts;
  byte[] text;
  int size;

  /** Where the next copied word goes in the text. */
  private int length;

  LongBatch(int capacity, byte[] text) {
    this.bounds = new int[2 * capacity];
    this.hashes = new int[capacity];
    this.counts = new long[capacity];
    this.text = text;
  }

  /** For words that each count once, and stay in the text in which they were found. */
  static LongBatch ofSingleWords() {
    LongBatch batch = new LongBatch(WordSink.BATCH_WORDS, NO_TEXT);
    Arrays.fill(batch.counts, 1);
    return batch;
  }

  /** The text may be a line of megabytes. */
  void releaseText() {
    text = NO_TEXT;
  }

  int start(int word) {
    return bounds[2 * word];
  }

  int end(int word) {
    return bounds[2 * word + 1];
  }

  boolean hasRoomFor(int wordBytes) {
    return size < hashes.length && wordBytes <= text.length - Bytes.PADDING - length;
  }

  boolean isHalfFull() {
    return 2 * size >= hashes.length || 2 * length >= text.length;
  }

  /** Adds a word that lies in the text. */
  void add(int start, int end, int hash, long count) {
    int word = size++;
    bounds[2 * word] = start;
    bounds[2 * word + 1] = end;
    hashes[word] = hash;
    counts[word] = count;
  }

  void addCopy(byte[] source, int start, int end, int hash, long count) {
    Bytes.copyPadded(source, start, text, length, end - start);
    add(length, length + end - start, hash, count);
    length += end - start;
  }

  void clear() {
    size = 0;
    length = 0;
  }
}
