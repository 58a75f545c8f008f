package io.wordmill.engine.plan;

import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import org.jspecify.annotations.Nullable;

/**
 * The files and directories that were left out of the input. A directory counts as one.
 *
 * @param first the path of one of them, the same on every run
 */
public record SkippedFiles(long count, @Nullable String first) {
  public static final SkippedFiles NONE = new SkippedFiles(0, null);

  public Counters counters() {
    return count == 0 ? Counters.NONE : Counters.NONE.plus(Counter.SKIPPED_FILES, count);
  }
}
