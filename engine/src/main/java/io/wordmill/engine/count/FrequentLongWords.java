package io.wordmill.engine.count;

import io.wordmill.engine.text.WordSink;

/**
 * Counts the first long words that a thread meets, among which are the frequent ones, and passes
 * the others on. It is reset now and then, as the frequent words change with the input, and is
 * bypassed for a while if its hit rate was low.
 */
final class FrequentLongWords {
  /** With its slots, this stays in a core's own cache. */
  private static final int MAX_WORDS = 2048;

  private static final int MAX_WORD_BYTES = 256;

  /** Reset rarely, so that resets cost little. */
  private static final int MISSES_TO_RESET = 256 * MAX_WORDS;

  /** Enough to judge the hit rate, and to bypass a useless cache before the JIT optimizes it. */
  private static final int MISSES_TO_JUDGE = 16 * MAX_WORDS;

  /** With more misses for each hit, looking words up costs more than it saves. */
  private static final int MAX_MISSES_PER_HIT = 16;

  private static final int BYPASSING_WORDS = 16 * MISSES_TO_RESET;

  /** Longer words are few, and their loops' ends matter less. */
  private static final int MAX_ORDERED_BYTES = 4 * LongWord.STEP;

  private final Router router;
  private final WordArena arena = new WordArena();

  /** Sparse, because a word is found only in its first slot. */
  private final LongWordTable table = new LongWordTable(arena, 4 * MAX_WORDS);

  private final long[] unordered = new long[WordSink.BATCH_WORDS];
  private final LongBatch batch = LongBatch.inPlace();
  private final LongBatch likely = LongBatch.inPlace();
  private final Lookup lookup = new Lookup();
  private long hits;
  private int misses;
  private int wordsToBypass;

  FrequentLongWords(Router router) {
    this.router = router;
  }

  /** Where the caller lists the words of {@link #addAll}. */
  long[] spans() {
    return unordered;
  }

  /** No word is shorter than {@code leastBytes}. */
  void addAll(byte[] text, int words, int leastBytes) {
    batch.text = text;
    batch.size = words;
    orderByLength(words, leastBytes);
    batch.hashAll();
    if (wordsToBypass > 0) {
      wordsToBypass -= words;
    } else {
      countFrequent();
    }
    router.addLong(batch);
    batch.releaseText();
  }

  void flush() {
    for (int word : arena.references()) {
      int start = WordArena.start(word);
      router.add(arena.page(word), start, start + arena.length(word), arena.count(word));
    }
    table.clear();
    arena.clear();
  }

  /**
   * Words with about as many steps come together, so the processor predicts where each loop ends.
   */
  private void orderByLength(int words, int leastBytes) {
    int left = words;
    for (int most = leastBytes | (LongWord.STEP - 1); left > 0; most += LongWord.STEP) {
      left = takeUpTo(most < MAX_ORDERED_BYTES ? most : Integer.MAX_VALUE, words - left, left);
    }
  }

  /** Moves the words of up to so many bytes to the batch, and returns how many are left. */
  private int takeUpTo(int mostBytes, int takenBefore, int words) {
    long[] from = unordered;
    long[] to = batch.spans;
    int left = 0;
    for (int i = 0; i < words; i++) {
      long span = from[i];
      // Writes to both lists, and advances only the one where the word belongs.
      to[takenBefore + i - left] = span;
      from[left] = span;
      left += (mostBytes - LongWord.length(span)) >>> 31;
    }
    return left;
  }

  /** Takes the words that are counted here out of the batch. */
  private void countFrequent() {
    takeLikely();
    int missed = table.countKnown(likely, lookup);
    for (int i = 0; i < missed; i++) {
      batch.add(likely.spans[lookup.misses[i]], likely.hashes[lookup.misses[i]], 1);
    }
    likely.releaseText();
    if (table.size() < MAX_WORDS) {
      admit();
    }
    hits += likely.size - missed;
    misses += batch.size;
    boolean isUseless = misses > MISSES_TO_JUDGE && misses > MAX_MISSES_PER_HIT * hits;
    if (isUseless || misses > MISSES_TO_RESET) {
      flush();
      wordsToBypass = isUseless ? BYPASSING_WORDS : 0;
      hits = 0;
      misses = 0;
    }
  }

  /** Takes the words that fit out of the batch. */
  private void admit() {
    int words = batch.size;
    batch.clear();
    for (int word = 0; word < words; word++) {
      long span = batch.spans[word];
      if (table.size() < MAX_WORDS && LongWord.length(span) <= MAX_WORD_BYTES) {
        table.add(batch.text, span, batch.hashes[word], 1);
      } else {
        batch.add(span, batch.hashes[word], 1);
      }
    }
  }

  /** Writes each word to both batches, and advances only the one where it belongs. */
  private void takeLikely() {
    long[] spans = batch.spans;
    int[] hashes = batch.hashes;
    int[] areLikely = lookup.candidates;
    int words = batch.size;
    for (int word = 0; word < words; word++) {
      areLikely[word] = table.mayHold(hashes[word]);
    }
    int taken = 0;
    for (int word = 0; word < words; word++) {
      long span = spans[word];
      int hash = hashes[word];
      likely.spans[taken] = span;
      likely.hashes[taken] = hash;
      spans[word - taken] = span;
      hashes[word - taken] = hash;
      taken += areLikely[word];
    }
    likely.text = batch.text;
    likely.size = taken;
    batch.size = words - taken;
  }
}
