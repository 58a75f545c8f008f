package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/** Words of 16 bytes or more on their way to a table, as spans of a padded text. */
final class LongBatch {
  private static final byte[] NO_TEXT = {};

  final long[] spans;
  final int[] hashes;
  final long[] counts;
  byte[] text;
  int size;

  /** Where the next copied word goes in the text. */
  private int length;

  private LongBatch(int capacity, byte[] text) {
    this.spans = new long[capacity];
    this.hashes = new int[capacity];
    this.counts = new long[capacity];
    this.text = text;
  }

  /** For words that are copied into a text of its own. */
  static LongBatch ofCopies(int capacity, int textBytes) {
    return new LongBatch(capacity, new byte[textBytes]);
  }

  /** For words that stay in the text in which they were found. Their counts start as 1. */
  static LongBatch inPlace() {
    LongBatch batch = new LongBatch(WordSink.BATCH_WORDS, NO_TEXT);
    Arrays.fill(batch.counts, 1);
    return batch;
  }

  static LongBatch ofOne(byte[] text, long span, int hash, long count) {
    LongBatch batch = new LongBatch(1, text);
    batch.add(span, hash, count);
    return batch;
  }

  /** The text may be a line of megabytes. */
  void releaseText() {
    text = NO_TEXT;
  }

  void hashAll() {
    byte[] bytes = text;
    for (int word = 0, words = size; word < words; word++) {
      hashes[word] = WordHash.ofLong(bytes, spans[word]);
    }
  }

  boolean isFull() {
    return size == hashes.length;
  }

  boolean hasRoomFor(int wordBytes) {
    return !isFull() && wordBytes <= text.length - Bytes.PADDING - length;
  }

  boolean isHalfFull() {
    return 2 * size >= hashes.length || 2 * length >= text.length;
  }

  /** Adds a word that lies in the text. */
  void add(long span, int hash, long count) {
    int word = size++;
    spans[word] = span;
    hashes[word] = hash;
    counts[word] = count;
  }

  void addCopy(byte[] source, long span, int hash, long count) {
    int wordBytes = LongWord.length(span);
    Bytes.copyPadded(source, LongWord.start(span), text, length, wordBytes);
    add(LongWord.span(length, wordBytes), hash, count);
    length += wordBytes;
  }

  void clear() {
    size = 0;
    length = 0;
  }
}
