package io.wordmill.engine.count;

import io.wordmill.engine.text.WordSink;
import org.jspecify.annotations.Nullable;

/**
 * One thread's sink. Frequent words stop in its caches, so threads do not queue for the shards that
 * hold them. Each cache is made for the first batch that needs it.
 */
final class ThreadCounter implements WordSink {
  private final Router router;
  private final long wideCacheBytes;
  private final KeyWidth width = new KeyWidth();
  private @Nullable RecentWords shortWords;
  private @Nullable RecentWideWords wideWords;
  private @Nullable FrequentLongWords longWords;
  private long total;

  ThreadCounter(Router router, long wideCacheBytes) {
    this.router = router;
    this.wideCacheBytes = wideCacheBytes;
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int words) {
    if (words == 0) {
      return;
    }
    if (longWords == null) {
      longWords = new FrequentLongWords(router);
    }
    total += words;
    boolean isWide = width.prefersWide(bounds, words);
    int longer =
        isWide
            ? wideWords().addAll(text, bounds, words, longWords.spans())
            : shortWords().addAll(text, bounds, words, longWords.spans());
    if (longer > 0) {
      longWords.addAll(text, longer, 1 + (isWide ? WideKey.MAX_LENGTH : ShortKey.MAX_LENGTH));
    }
    router.deliverWhereFree();
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    total += amount;
    router.add(text, start, end, amount);
  }

  /** Moves every word to the shards. */
  void flush() {
    if (shortWords != null) {
      shortWords.flush();
      shortWords = null;
    }
    if (wideWords != null) {
      wideWords.flush();
      wideWords = null;
    }
    if (longWords != null) {
      longWords.flush();
      longWords = null;
    }
    router.flush();
  }

  long total() {
    return total;
  }

  private RecentWords shortWords() {
    if (shortWords == null) {
      shortWords = new RecentWords(router);
    }
    return shortWords;
  }

  private RecentWideWords wideWords() {
    if (wideWords == null) {
      wideWords = new RecentWideWords(router, wideCacheBytes);
    }
    return wideWords;
  }
}
