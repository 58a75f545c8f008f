package io.wordmill.engine.count;

import static io.wordmill.engine.text.WordSink.BATCH_WORDS;

/**
 * What the steps of looking up a batch pass to each other. It belongs to a thread and not to a
 * table, so that it stays in one core's cache.
 */
final class Lookup {
  /** Entries or records that have the hash of a word. */
  final int[] candidates = new int[BATCH_WORDS];

  final int[] misses = new int[BATCH_WORDS];

  /** Takes what prefetching reads, so that the compiler cannot leave the reads out. */
  long prefetched;
}
