package io.wordmill.engine.sort;

import java.io.IOException;

/** The words between two keys of one partition, which one thread can read on its own. */
public interface Slice {
  int partition();

  /** About how much of {@link SortedWords#bytes} it covers. */
  long bytes();

  /** Reading may sort the words, so a slice is open on one thread at a time. */
  WordCursor open() throws IOException;
}
