package io.wordmill.engine.merge;

import java.util.Arrays;
import java.util.Comparator;

/** A word, as UTF-8, with its count. */
@SuppressWarnings("ArrayRecordComponent") // Compared only through BY_RANK.
public record WordCount(byte[] word, long count) {
  /** The most frequent first, and equal counts in byte order. */
  public static final Comparator<WordCount> BY_RANK =
      (a, b) ->
          a.count == b.count
              ? Arrays.compareUnsigned(a.word, b.word)
              : Long.compare(b.count, a.count);
}
