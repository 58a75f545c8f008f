package io.wordmill.engine.text;

import static io.wordmill.engine.base.Bytes.PADDING;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.Records;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Limits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns each line's words into n-grams. Words are folded and copied one after another with a space
 * between, so that every n-gram is a stretch of that copy. With a size of 1, it only folds.
 */
final class Ngrams implements WordSink {
  /** How much is copied before the n-grams so far are passed on and the buffer is reused. */
  private static final int BUFFER = 32 << 10;

  private final Folding folding;
  private final Batch ngrams;

  /** Where each of the line's last words starts in {@link #joined}, as a ring. */
  private final int[] starts = new int[Integer.highestOneBit(2 * Limits.NGRAMS)];

  private final int size;
  private byte[] joined = new byte[2 * BUFFER];
  private int length;
  private int wordsInLine;
  private Records lines = Records.LINES;
  private int lineEnd;
  private int textEnd;
  private long stopWords;

  Ngrams(int size, Folding folding, WordSink sink) {
    this.size = size;
    this.folding = folding;
    this.ngrams = new Batch(sink);
    ngrams.use(joined);
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int words) {
    for (int i = 0; i < words; i++) {
      append(text, bounds[2 * i], bounds[2 * i + 1]);
    }
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    for (long i = 0; i < amount; i++) {
      append(text, start, end);
    }
  }

  /**
   * The next words come, in order, from this text.
   *
   * @param lines what ends a phrase inside the text, if anything does
   * @param continues whether a phrase may start in the last text
   */
  void begin(@Nullable Records lines, byte[] text, int start, int end, boolean continues) {
    this.lines = lines == null ? Records.LINES : lines;
    textEnd = end;
    lineEnd = lines == null || size == 1 ? end : lines.end(text, start, end);
    wordsInLine = continues ? wordsInLine : 0;
  }

  Counters counters() {
    return stopWords == 0 ? Counters.NONE : Counters.NONE.plus(Counter.STOP_WORDS, stopWords);
  }

  void flush() {
    ngrams.flush();
  }

  private void append(byte[] text, int start, int end) {
    while (start > lineEnd) {
      lineEnd = lines.end(text, lines.next(text, lineEnd), textEnd);
      wordsInLine = 0;
    }
    if (length > BUFFER) {
      keepOnlyLastWords();
    }
    if (copyIfSimple(text, start, end)) {
      accept(length + end - start);
      return;
    }
    for (byte[] word : folding.rewrite(Arrays.copyOfRange(text, start, end))) {
      reserve(word.length);
      System.arraycopy(word, 0, joined, length, word.length);
      accept(length + word.length);
    }
  }

  /** Takes the word that was just copied. A stop word ends the phrase, like the end of a line. */
  private void accept(int wordEnd) {
    if (folding.isStopWord(joined, length, wordEnd)) {
      stopWords++;
      wordsInLine = 0;
      return;
    }
    starts[slot(wordsInLine++)] = length;
    joined[wordEnd] = ' ';
    length = wordEnd + 1;
    if (wordsInLine >= size) {
      ngrams.add(starts[slot(wordsInLine - size)], wordEnd);
    }
  }

  /** Copies and folds a word. Returns false if it needs more than folding its ASCII letters. */
  private boolean copyIfSimple(byte[] text, int start, int end) {
    reserve(end - start);
    if (folding.leavesUnicode()) {
      Bytes.copy(text, start, joined, length, end - start);
      return true;
    }
    long seen = 0;
    for (int i = start; i < end; i += Long.BYTES) {
      long bytes = Bytes.getLong(text, i);
      // Bytes past the word come from whatever follows it.
      seen |= bytes & (-1L >>> (Long.SIZE - Byte.SIZE * Math.min(end - i, Long.BYTES)));
      Bytes.putLong(joined, length + i - start, folding.rewriteAscii(bytes));
    }
    return (seen & Scan.HIGH_BITS) == 0;
  }

  private void reserve(int bytes) {
    if (length + bytes + PADDING >= joined.length) {
      flush();
      joined = Arrays.copyOf(joined, length + bytes + BUFFER);
      ngrams.use(joined);
    }
  }

  private void keepOnlyLastWords() {
    flush();
    int first = Math.max(wordsInLine - size + 1, 0);
    int dropped = first < wordsInLine ? starts[slot(first)] : length;
    System.arraycopy(joined, dropped, joined, 0, length - dropped);
    length -= dropped;
    for (int word = first; word < wordsInLine; word++) {
      starts[slot(word)] -= dropped;
    }
    // A file record can have more words than an int holds. Only the slot matters from here on.
    wordsInLine = Math.min(wordsInLine, starts.length + slot(wordsInLine));
  }

  private int slot(int word) {
    return word & (starts.length - 1);
  }
}
