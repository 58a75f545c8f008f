package io.wordmill.engine.count;

import static io.wordmill.engine.count.ShortKey.COUNT;
import static io.wordmill.engine.count.ShortKey.HEAD;
import static io.wordmill.engine.count.ShortKey.STRIDE;
import static io.wordmill.engine.count.ShortKey.TAIL;

import io.wordmill.engine.text.WordSink;
import java.util.Arrays;

/**
 * Counts short words in a cache with one place for each. A word that finds another in its place
 * evicts it, and its count, to the table.
 *
 * <p>Three words in four of prose never reach the table. Those that do are mostly cache misses, and
 * the processor overlaps more of them when no hits lie between. Words that collide here only go the
 * table's way, so a weak hash will do.
 */
final class RecentWords {
  /** Takes 384 KiB, which stays in a core's own cache beside the text. */
  private static final int PLACE_BITS = 14;

  private static final int BATCH = WordSink.BATCH_WORDS;

  private final Router router;
  private final long[] entries = new long[STRIDE << PLACE_BITS];
  private final long[] evicted = new long[STRIDE * BATCH];
  private final long[] heads = new long[BATCH];
  private final long[] tails = new long[BATCH];
  private final int[] places = new int[BATCH];

  RecentWords(Router router) {
    this.router = router;
    Arrays.fill(entries, ShortKey.VACANT);
  }

  /** Counts the short words of a batch. Lists the spans of the others, and says how many. */
  int addAll(byte[] text, int[] bounds, int words, long[] longWords) {
    int shortWords = loadKeys(text, bounds, words, longWords);
    findPlaces(shortWords);
    router.addShort(evicted, countOrEvict(shortWords));
    return words - shortWords;
  }

  /** Passes on every word. The cache is of no use after this. */
  void flush() {
    router.addShort(entries, 1 << PLACE_BITS);
  }

  /** Writes each word to both lists, and advances only the one where it belongs. */
  private int loadKeys(byte[] text, int[] bounds, int words, long[] longWords) {
    int shortWords = 0;
    for (int word = 0; word < words; word++) {
      int start = bounds[2 * word];
      int length = bounds[2 * word + 1] - start;
      heads[shortWords] = ShortKey.head(text, start, length);
      tails[shortWords] = ShortKey.tail(text, start, length);
      longWords[word - shortWords] = LongWord.span(start, length);
      shortWords += (length - ShortKey.MAX_LENGTH - 1) >>> 31;
    }
    return shortWords;
  }

  private void findPlaces(int words) {
    for (int word = 0; word < words; word++) {
      places[word] = STRIDE * WordHash.weak(heads[word], tails[word], PLACE_BITS);
    }
  }

  /** Evicts every entry that it meets, and keeps the eviction only if the word was another. */
  private int countOrEvict(int words) {
    long[] cache = entries;
    long[] out = evicted;
    int end = 0;
    for (int word = 0; word < words; word++) {
      int at = places[word];
      long head = heads[word];
      long tail = tails[word];
      long mismatch = ShortKey.mismatch(cache, at, head, tail);
      long oldHead = cache[at + HEAD];
      long oldTail = cache[at + TAIL];
      long oldCount = cache[at + COUNT];
      out[end + HEAD] = oldHead;
      out[end + TAIL] = oldTail;
      out[end + COUNT] = oldCount;
      end += STRIDE & (int) mismatch;
      cache[at + HEAD] = head;
      cache[at + TAIL] = tail;
      cache[at + COUNT] = (oldCount & ~mismatch) + 1;
    }
    return end / STRIDE;
  }
}
