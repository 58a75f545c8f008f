package io.wordmill.engine.count;

import org.jspecify.annotations.Nullable;

/** Rewrites or drops words after they are counted, so once per distinct word. Thread-safe. */
@FunctionalInterface
public interface WordFold {
  /**
   * Returns the word to count in place of this one (perhaps the same array, unchanged), or null to
   * drop it.
   */
  byte @Nullable [] fold(byte[] word);
}
