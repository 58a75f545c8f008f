package io.wordmill.engine.count;

import static io.wordmill.engine.count.WideKey.COUNT;
import static io.wordmill.engine.count.WideKey.LAST;
import static io.wordmill.engine.count.WideKey.PARTS;
import static io.wordmill.engine.count.WideKey.SPARE;
import static io.wordmill.engine.count.WideKey.STRIDE;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.text.WordSink;

/**
 * Takes the place of {@link RecentWords} where many words have 16 to 31 bytes, as addresses, times
 * and identifiers do. A miss costs more for those, so this cache may grow past a core's own, and is
 * prefetched. An entry with a count of zero is vacant.
 */
final class RecentWideWords {
  private static final int ENTRY_BYTES = STRIDE * Long.BYTES;
  private static final int FIRST_PLACE_BITS = 12;

  /** After so many evictions the cache grows once, to its full size. */
  private static final int EVICTIONS_TO_GROW = 2 << FIRST_PLACE_BITS;

  private static final int BATCH = WordSink.BATCH_WORDS;
  private static final int KEY_BYTES = PARTS * Long.BYTES;

  private final Router router;
  private final int lastPlaceBits;
  private final long[] spans = new long[BATCH];
  private final long[] keys = new long[PARTS * BATCH];
  private final int[] places = new int[BATCH];
  private final int[] misses = new int[BATCH];
  private final LongBatch evicted = LongBatch.ofCopies(BATCH, BATCH * KEY_BYTES + Bytes.PADDING);
  private int placeBits = FIRST_PLACE_BITS;
  private long[] entries = newEntries(FIRST_PLACE_BITS);
  private long evictions;

  /** How many words of the batch are in {@link #spans}. */
  private int kept;

  RecentWideWords(Router router, long mostBytes) {
    this.router = router;
    this.lastPlaceBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(mostBytes / ENTRY_BYTES);
  }

  /** Counts the words of up to 31 bytes. Lists the spans of the others, and says how many. */
  int addAll(byte[] text, int[] bounds, int words, long[] longWords) {
    int longer = divide(bounds, words, longWords);
    int empty = words - longer - kept;
    if (empty > 0) {
      router.add(text, 0, 0, empty);
    }
    loadKeys(text, kept);
    prefetch(kept);
    replace(countHits(kept));
    if (placeBits < lastPlaceBits && evictions > EVICTIONS_TO_GROW) {
      flush();
      placeBits = lastPlaceBits;
      entries = newEntries(placeBits);
    }
    return longer;
  }

  /** Passes on every word. The entries are of no use after this. */
  void flush() {
    for (int at = 0; at < entries.length; at += STRIDE) {
      evict(at);
    }
    passOnEvicted();
  }

  /** The first entry stays vacant, so that every place has a spare long before it. */
  private static long[] newEntries(int bits) {
    return new long[STRIDE * (1 + (1 << bits))];
  }

  /**
   * Writes each word to both lists, and advances only the one where it belongs. Empty words, such
   * as blank lines, go in neither. Returns how many words are long.
   */
  private int divide(int[] bounds, int words, long[] longWords) {
    long[] shortWords = spans;
    int shorter = 0;
    int longer = 0;
    for (int word = 0; word < words; word++) {
      int start = bounds[2 * word];
      int length = bounds[2 * word + 1] - start;
      long span = LongWord.span(start, length);
      int isLong = (WideKey.MAX_LENGTH - length) >>> 31;
      int isFilled = -length >>> 31;
      shortWords[shorter] = span;
      longWords[longer] = span;
      shorter += isFilled - isLong;
      longer += isLong;
    }
    kept = shorter;
    return longer;
  }

  private void loadKeys(byte[] text, int words) {
    int bits = placeBits;
    for (int word = 0; word < words; word++) {
      int start = LongWord.start(spans[word]);
      int length = LongWord.length(spans[word]);
      long last = WideKey.lastPart(text, start, length);
      long first = WideKey.part(text, start, length, 0);
      long second = WideKey.part(text, start, length, 1);
      long third = WideKey.part(text, start, length, 2);
      keys[PARTS * word] = first;
      keys[PARTS * word + 1] = second;
      keys[PARTS * word + 2] = third;
      keys[PARTS * word + LAST] = last;
      places[word] = STRIDE * (1 + WordHash.weak(first, second, third, last, bits));
    }
  }

  /** Writes to the spare longs on both sides of each entry, as {@link WordArena#prefetch} does. */
  private void prefetch(int words) {
    long[] cache = entries;
    for (int word = 0; word < words; word++) {
      int at = places[word];
      cache[at + SPARE - STRIDE] = 0;
      cache[at + SPARE] = 0;
    }
  }

  /** Lists the words that find another in their place, and says how many. */
  private int countHits(int words) {
    long[] cache = entries;
    int missed = 0;
    for (int word = 0; word < words; word++) {
      int at = places[word];
      long count = cache[at + COUNT];
      long miss = mismatch(cache, at, keys, PARTS * word);
      cache[at + COUNT] = count + 1 - miss;
      misses[missed] = word;
      missed += (int) miss;
    }
    return missed;
  }

  private void replace(int missed) {
    long[] cache = entries;
    for (int i = 0; i < missed; i++) {
      int word = misses[i];
      int at = places[word];
      // A word that comes in a run misses many times in one batch.
      if (mismatch(cache, at, keys, PARTS * word) != 0) {
        evict(at);
        evictions++;
        cache[at + COUNT] = 0;
        System.arraycopy(keys, PARTS * word, cache, at, PARTS);
      }
      cache[at + COUNT]++;
    }
  }

  /** 1 if an entry holds another word, and 0 if it holds this one. */
  private static long mismatch(long[] cache, int at, long[] keys, int key) {
    long difference =
        (cache[at] ^ keys[key])
            | (cache[at + LAST] ^ keys[key + LAST])
            | (cache[at + 1] ^ keys[key + 1])
            | (cache[at + 2] ^ keys[key + 2]);
    return (difference | -difference) >>> 63;
  }

  private void evict(int at) {
    long[] cache = entries;
    long count = cache[at + COUNT];
    if (count == 0) {
      return;
    }
    int length = WideKey.length(cache[at + LAST]);
    if (length <= ShortKey.MAX_LENGTH) {
      router.addShort(cache[at], WideKey.shortTail(cache[at + 1], cache[at + LAST]), count);
      return;
    }
    int start = KEY_BYTES * evicted.size;
    Bytes.putLong(evicted.text, start + LAST * Long.BYTES, cache[at + LAST]);
    Bytes.putLong(evicted.text, start, cache[at]);
    Bytes.putLong(evicted.text, start + Long.BYTES, cache[at + 1]);
    Bytes.putLong(evicted.text, start + 2 * Long.BYTES, cache[at + 2]);
    evicted.add(LongWord.span(start, length), 0, count);
    if (evicted.isFull()) {
      passOnEvicted();
    }
  }

  private void passOnEvicted() {
    evicted.hashAll();
    router.addLong(evicted);
  }
}
