package io.wordmill.engine.text;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.Boundaries;
import org.jspecify.annotations.Nullable;

/**
 * Splits at Unicode word boundaries. Each token of text between whitespace goes to ICU if it has a
 * character beyond ASCII or a terminal code. For the rest, the few rules that concern ASCII are
 * applied here.
 */
final class UnicodeSplitter implements Splitter {
  private static final long LOWER_CASE = 0x20 * Scan.ONES;
  private static final int MASK_BYTES = 64;
  private static final int FULL = 512;

  private final int[] bounds = new int[FULL + MASK_BYTES + 1];
  private @Nullable IcuSplitter icu;

  @Override
  public void split(int start, int end, Batch words) {
    byte[] text = words.text();
    for (int from = start; from < end; ) {
      int tokenStart = Scan.indexOfNonAsciiOrEscape(text, from, end);
      int tokenEnd = Boundaries.WHITESPACE.end(text, tokenStart, end);
      while (tokenStart < tokenEnd
          && tokenStart > from
          && !Boundaries.Whitespace.isSeparator(text[tokenStart - 1])) {
        tokenStart--;
      }
      if (tokenStart > from) {
        splitAscii(from, tokenStart, words);
      }
      if (tokenStart < tokenEnd) {
        icu = icu == null ? new IcuSplitter() : icu;
        icu.split(tokenStart, tokenEnd, words);
      }
      // The byte after a token is whitespace.
      from = tokenEnd + 1;
    }
  }

  /** Makes a mask of the bytes in words, 64 at a time. Its changes are the bounds of the words. */
  private void splitAscii(int start, int end, Batch words) {
    byte[] text = words.text();
    int size = 0;
    long wasInWord = 0;
    for (int block = start; block <= end; block += MASK_BYTES) {
      long inWord = 0;
      long marks = 0;
      for (int i = 0; i < MASK_BYTES; i += Long.BYTES) {
        long bytes = Bytes.getLong(text, block + i);
        long letters = Scan.between(bytes | LOWER_CASE, 'a', 'z');
        inWord |=
            Scan.gather(letters | Scan.between(bytes, '0', '9') | Scan.between(bytes, '_', '_'))
                << i;
        marks |= Scan.gather(Scan.between(bytes, '\'', ';')) << i;
      }
      if (end - block < MASK_BYTES) {
        inWord &= ~(-1L << (end - block));
      }
      // Whether a word goes on after the last bit is not known here.
      marks &= ~inWord & ((inWord << 1) | wasInWord) & ((inWord >>> 1) | Long.MIN_VALUE);
      for (; marks != 0; marks &= marks - 1) {
        int position = block + Long.numberOfTrailingZeros(marks);
        inWord |= position + 1 < end && joins(text, position) ? Long.lowestOneBit(marks) : 0;
      }
      long changes = inWord ^ ((inWord << 1) | wasInWord);
      wasInWord = inWord >>> (MASK_BYTES - 1);
      for (; changes != 0; changes &= changes - 1) {
        bounds[size++] = block + Long.numberOfTrailingZeros(changes);
      }
      if (size >= FULL) {
        size = addWords(size, words);
      }
    }
    addWords(size, words);
  }

  /** Whether the character here is a mark inside a word, as in "don't" and "3.14". */
  private static boolean joins(byte[] text, int position) {
    byte before = text[position - 1];
    byte after = text[position + 1];
    boolean inNumber = Character.isDigit(before) && Character.isDigit(after);
    return switch (text[position]) {
      case '.', '\'' -> inNumber || (Character.isLetter(before) && Character.isLetter(after));
      case ':' -> Character.isLetter(before) && Character.isLetter(after);
      case ',', ';' -> inNumber;
      default -> false;
    };
  }

  /** Returns the number of bounds that are left: one, if a word has started and not yet ended. */
  private int addWords(int size, Batch words) {
    byte[] text = words.text();
    for (int i = 0; i + 1 < size; i += 2) {
      // To ICU one underscore is punctuation, though it joins whatever is beside it.
      if (text[bounds[i]] != '_' || bounds[i + 1] - bounds[i] > 1) {
        words.add(bounds[i], bounds[i + 1]);
      }
    }
    bounds[0] = bounds[size & ~1];
    return size & 1;
  }
}
