package io.wordmill.engine.text;

import java.util.List;

/** Rewrites or drops words after they are counted, so once per distinct word. Thread-safe. */
public interface WordFold {
  /** The words to count in place of this one: nearly always one, and perhaps the same array. */
  List<byte[]> rewrite(byte[] word);

  /** Whether a rewritten word is left out. */
  boolean isStopWord(byte[] text, int start, int end);
}
