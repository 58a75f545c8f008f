package io.wordmill.engine.count;

import io.wordmill.engine.text.WordSink;
import org.jspecify.annotations.Nullable;

/**
 * One thread's sink. Frequent words stop in its two small caches, so threads do not queue for the
 * shards that hold them.
 */
final class ThreadCounter implements WordSink {
  private final Router router;

  /** Made for the first batch, as a small input leaves most threads without one. */
  private @Nullable Caches caches;

  private long total;

  private record Caches(RecentWords shortWords, FrequentLongWords longWords) {}

  ThreadCounter(Router router) {
    this.router = router;
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int words) {
    if (caches == null) {
      caches = new Caches(new RecentWords(router), new FrequentLongWords(router));
    }
    total += words;
    int longWords = caches.shortWords.addAll(text, bounds, words, caches.longWords.words());
    caches.longWords.addAll(text, bounds, longWords);
    router.deliverWhereFree();
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    total += amount;
    router.add(text, start, end, amount);
  }

  /** Moves every word to the shards. */
  void flush() {
    if (caches != null) {
      caches.shortWords.flush();
      caches.longWords.flush();
      caches = null;
    }
    router.flush();
  }

  long total() {
    return total;
  }
}
