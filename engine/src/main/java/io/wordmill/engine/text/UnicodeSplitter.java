package io.wordmill.engine.text;

import io.wordmill.engine.input.Boundaries;
import io.wordmill.engine.input.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits at Unicode word boundaries. Each run of text between whitespace goes to ICU if it has a
 * character beyond ASCII. For the rest, the few rules that concern ASCII are applied here.
 */
final class UnicodeSplitter implements Splitter {
  private static final int LETTER = 1;
  private static final int DIGIT = 2;
  private static final int UNDERSCORE = 4;
  private static final int IN_WORD = LETTER | DIGIT | UNDERSCORE;

  /** A mark such as the one in "don't" or "3.14" has the kinds that it joins, shifted by this. */
  private static final int JOINS = 4;

  private static final byte[] KINDS = new byte[256];

  /** The most bytes whose bounds are found in one go. */
  private static final int BLOCK = 1024;

  static {
    for (char letter = 'a'; letter <= 'z'; letter++) {
      KINDS[letter] = LETTER;
      KINDS[Character.toUpperCase(letter)] = LETTER;
    }
    Arrays.fill(KINDS, '0', '9' + 1, (byte) DIGIT);
    KINDS['_'] = UNDERSCORE;
    KINDS['.'] = (LETTER | DIGIT) << JOINS;
    KINDS['\''] = (LETTER | DIGIT) << JOINS;
    KINDS[':'] = LETTER << JOINS;
    KINDS[','] = DIGIT << JOINS;
    KINDS[';'] = DIGIT << JOINS;
  }

  private final int[] bounds = new int[BLOCK + 2];
  private @Nullable IcuSplitter icu;

  @Override
  public void split(int start, int end, Batch words) {
    byte[] text = words.text();
    for (int from = start; from < end; ) {
      int runStart = Bytes.indexOfNonAscii(text, from, end);
      int runEnd = Boundaries.WHITESPACE.end(text, runStart, end);
      while (runStart < runEnd
          && runStart > from
          && !WhitespaceSplitter.isSeparator(text[runStart - 1])) {
        runStart--;
      }
      splitAscii(from, runStart, words);
      if (runStart < runEnd) {
        icu = icu == null ? new IcuSplitter() : icu;
        icu.split(runStart, runEnd, words);
      }
      from = runEnd;
    }
  }

  /** Notes each position where being in a word changes, without a branch. */
  private void splitAscii(int start, int end, Batch words) {
    byte[] text = words.text();
    int size = 0;
    int wasInWord = 0;
    int before = 0;
    int kind = KINDS[text[start] & 0xff];
    for (int block = start; block < end; block += BLOCK) {
      for (int i = block, blockEnd = Math.min(block + BLOCK, end); i < blockEnd; i++) {
        int after = KINDS[text[i + 1] & 0xff] & ((i + 1 - end) >> 31);
        int isInWord = -((kind | ((kind >> JOINS) & before & after)) & IN_WORD) >>> 31;
        bounds[size] = i;
        size += isInWord ^ wasInWord;
        wasInWord = isInWord;
        before = kind;
        kind = after;
      }
      for (int i = 0; i + 1 < size; i += 2) {
        add(bounds[i], bounds[i + 1], words);
      }
      bounds[0] = bounds[size & ~1];
      size &= 1;
    }
    if (size > 0) {
      add(bounds[0], end, words);
    }
  }

  /** To ICU one underscore is punctuation, though it joins whatever is beside it. */
  private static void add(int start, int end, Batch words) {
    if (words.text()[start] != '_' || end - start > 1) {
      words.add(start, end);
    }
  }
}
