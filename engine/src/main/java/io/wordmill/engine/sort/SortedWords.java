package io.wordmill.engine.sort;

import java.io.IOException;
import java.util.List;

/** Words with their counts, which can be read by partition and then in byte order. */
public interface SortedWords {
  long bytes();

  /** Lowers what reading a slice takes to about this, if it can. */
  void compact(long bytes) throws IOException;

  /** The most memory that reading one slice takes. */
  long bytesPerReader();

  /** All words, in order. A partition without words has no slice. */
  List<? extends Slice> slices();
}
