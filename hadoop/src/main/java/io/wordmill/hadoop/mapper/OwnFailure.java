package io.wordmill.hadoop.mapper;

import io.wordmill.engine.base.Parallel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The first failure of Wordmill's own code under a Mapper. Mappers often catch every exception and
 * go on, which must not turn a damaged file or a full disk into a count that is too low.
 */
final class OwnFailure {
  private volatile @Nullable Throwable first;

  synchronized void record(Throwable failure) {
    if (first == null) {
      first = failure;
    }
  }

  boolean hasHappened() {
    return first != null;
  }

  void rethrow() throws IOException {
    Parallel.rethrow(first);
  }
}
