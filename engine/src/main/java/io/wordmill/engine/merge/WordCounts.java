package io.wordmill.engine.merge;

import java.io.IOException;

/** A stream of words with their counts, which need not fit in memory. */
@FunctionalInterface
public interface WordCounts {
  /** Takes each word in turn. */
  @FunctionalInterface
  interface Visitor {
    void accept(WordCount word) throws IOException;
  }

  void forEach(Visitor visitor) throws IOException;
}
