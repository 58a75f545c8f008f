package io.wordmill.engine.count;

import io.wordmill.engine.text.WordSink;

/**
 * Counts the first long words that a thread meets, among which are the frequent ones, and passes
 * the others on. It is reset now and then, as the frequent words change with the input.
 */
final class FrequentLongWords {
  /** With its slots, this stays in a core's own cache. */
  private static final int MAX_WORDS = 2048;

  private static final int MAX_WORD_BYTES = 256;

  /** Reset rarely, so that resets cost little. */
  private static final int MISSES_TO_RESET = 256 * MAX_WORDS;

  /** Longer words are few, and their loops' ends matter less. */
  private static final int MAX_ORDERED_BYTES = 4 * LongWord.STEP;

  private final Router router;
  private final WordArena arena = new WordArena();

  /** Sparse, because a word is found only in its first slot. */
  private final LongWordTable table = new LongWordTable(arena, 4 * MAX_WORDS);

  private final LongBatch batch = LongBatch.ofSingleWords();
  private final int[] unordered = new int[WordSink.BATCH_WORDS];
  private final Lookup lookup = new Lookup();
  private int misses;

  FrequentLongWords(Router router) {
    this.router = router;
  }

  /** Where the caller lists the words of {@link #addAll}, by their numbers in its bounds. */
  int[] words() {
    return unordered;
  }

  void addAll(byte[] text, int[] bounds, int words) {
    batch.text = text;
    batch.size = words;
    orderByLength(bounds, words);
    hashAll(text, words);
    int missed = table.countKnown(batch, lookup, 1);
    router.addLong(batch, lookup.misses, table.size() < MAX_WORDS ? admit(text, missed) : missed);
    batch.releaseText();
    misses += missed;
    if (misses > MISSES_TO_RESET) {
      flush();
    }
  }

  void flush() {
    int[] references = new int[table.size()];
    arena.listInto(references);
    for (int word : references) {
      int start = WordArena.start(word);
      router.add(arena.page(word), start, start + arena.length(word), arena.count(word));
    }
    table.clear();
    arena.clear();
    misses = 0;
  }

  /** Words with as many steps come together, so the processor predicts where each loop ends. */
  private void orderByLength(int[] bounds, int words) {
    int left = words;
    for (int most = LongWord.STEP; left > 0; most += LongWord.STEP) {
      left =
          takeUpTo(
              bounds, most <= MAX_ORDERED_BYTES ? most : Integer.MAX_VALUE, words - left, left);
    }
  }

  /** Moves the words of up to so many bytes to the batch, and returns how many are left. */
  private int takeUpTo(int[] bounds, int mostBytes, int takenBefore, int words) {
    int[] from = unordered;
    int[] to = batch.bounds;
    int left = 0;
    for (int i = 0; i < words; i++) {
      int word = from[i];
      int start = bounds[2 * word];
      int end = bounds[2 * word + 1];
      // Writes to both lists, and advances only the one where the word belongs.
      int taken = takenBefore + i - left;
      to[2 * taken] = start;
      to[2 * taken + 1] = end;
      from[left] = word;
      left += (mostBytes - (end - start)) >>> 31;
    }
    return left;
  }

  private void hashAll(byte[] text, int words) {
    int[] bounds = batch.bounds;
    int[] hashes = batch.hashes;
    for (int word = 0; word < words; word++) {
      hashes[word] = WordHash.ofLong(text, bounds[2 * word], bounds[2 * word + 1]);
    }
  }

  /** Adds the misses that fit, and returns how many are left. */
  private int admit(byte[] text, int missed) {
    int left = 0;
    for (int i = 0; i < missed; i++) {
      int word = lookup.misses[i];
      if (table.size() < MAX_WORDS && batch.end(word) - batch.start(word) <= MAX_WORD_BYTES) {
        table.add(text, batch.start(word), batch.end(word), batch.hashes[word], 1);
      } else {
        lookup.misses[left++] = word;
      }
    }
    return left;
  }
}
