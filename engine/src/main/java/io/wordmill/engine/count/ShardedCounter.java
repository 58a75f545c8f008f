package io.wordmill.engine.count;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SortedWords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One table for all threads, in shards that each have a lock. A word belongs to one shard, by its
 * hash, so it is held and sorted once however many threads meet it.
 */
final class ShardedCounter implements WordCounter {
  /** Holds two million words or more, which is the vocabulary of gigabytes of most prose. */
  private static final long FIRST_LIMIT_BYTES = 256 << 20;

  /** A shard that is never drained can filter its words instead of sorting them. */
  private static final long FILTERED_FIRST_LIMIT_BYTES = 2048L << 20;

  /** With more shards, a thread's batches would be too small. */
  private static final int MAX_SHARDS = 64;

  /** Few threads get two shards each, so that they seldom want the same one. */
  private static final int FEW_THREADS = 3;

  /** The caches of wide keys take this together, which a processor's shared cache holds. */
  private static final long MAX_WIDE_CACHE_BYTES = 12 << 20;

  /** A small budget is better spent on the table, where it saves drains. */
  private static final int WIDE_CACHE_SHARE = 32;

  /**
   * One thread starts the sort of a {@link SortedTable} while the others wait. With more words
   * times threads than this, that is estimated to cost more than merging segments.
   */
  private static final long MAX_SORTED_TABLE_WORK = 8 << 20;

  private final int threads;
  private final Supplier<WordTable.Drain> drains;
  private final long wideCacheBytes;
  private final Shard[] shards;
  private final List<ThreadCounter> counters = new ArrayList<>();
  private final @Nullable Target target;
  private final @Nullable Selection selection;
  private @Nullable SortedWords words;

  static ShardedCounter sorting(Target target, int threads, long budgetBytes) {
    return new ShardedCounter(
        threads,
        budgetBytes,
        target.selection() == null ? FIRST_LIMIT_BYTES : FILTERED_FIRST_LIMIT_BYTES,
        () -> new SortingDrain(target.segments(), target.partitioner()),
        target);
  }

  static ShardedCounter draining(Supplier<WordTable.Drain> drains, int threads, long budgetBytes) {
    return new ShardedCounter(threads, budgetBytes, FIRST_LIMIT_BYTES, drains, null);
  }

  ShardedCounter(
      int threads,
      long budgetBytes,
      long firstLimitBytes,
      Supplier<WordTable.Drain> drains,
      @Nullable Target target) {
    this.threads = threads;
    this.drains = drains;
    this.target = target;
    this.selection = target == null ? null : target.selection();
    wideCacheBytes = Math.min(budgetBytes / WIDE_CACHE_SHARE, MAX_WIDE_CACHE_BYTES);
    boolean areFew = threads > 1 && threads <= FEW_THREADS;
    shards = new Shard[areFew ? 2 * threads : Math.min(threads, MAX_SHARDS)];
    for (int i = 0; i < shards.length; i++) {
      shards[i] =
          new Shard(
              shareOfShard(budgetBytes), firstLimitBytes / shards.length, drains, this::overflows);
    }
    for (int thread = 0; thread < threads; thread++) {
      counters.add(new ThreadCounter(newRouter(), wideCacheBytes / threads));
    }
  }

  private long shareOfShard(long budgetBytes) {
    return Math.max(0, budgetBytes - wideCacheBytes) / shards.length;
  }

  private void overflows(WordTable full) {
    if (selection != null) {
      selection.overflows((long) full.size() * shards.length, full.repeatedWords());
    }
  }

  /** For one thread at a time, which must flush it before {@link #finish}. */
  Router newRouter() {
    return new Router(shards, counters.size() * shards.length / threads % shards.length);
  }

  @Override
  public List<ThreadCounter> sinks() {
    return counters;
  }

  @Override
  public void shrinkTo(long budgetBytes) throws IOException {
    for (Shard shard : shards) {
      shard.shrinkTo(shareOfShard(budgetBytes));
    }
  }

  @Override
  public long finish() throws IOException {
    Parallel.run(counters.size(), thread -> counters.get(thread).flush());
    if (target != null && selection == null && tryReserveTable(target.segments())) {
      words = new SortedTable(takeWords(), target.partitioner());
    } else {
      Parallel.run(Math.min(threads, shards.length), this::finishShardsOf);
      words = target == null ? SortedTable.empty() : target.segments();
    }
    long total = 0;
    for (ThreadCounter counter : counters) {
      total += counter.total();
    }
    return total;
  }

  @Override
  public SortedWords words() {
    return requireNonNull(words);
  }

  /** Takes the memory for a {@link SortedTable}, unless the words need segments. */
  private boolean tryReserveTable(SegmentSet segments) {
    long size = 0;
    long bytes = 0;
    for (Shard shard : shards) {
      WordTable whole = shard.tableIfNeverDrained();
      if (whole == null || whole.largestRecord() > 0) {
        return false;
      }
      size += whole.size();
      bytes += whole.bytesToSort();
    }
    return size * threads <= MAX_SORTED_TABLE_WORK && segments.tryReserve(bytes);
  }

  private List<WordList> takeWords() throws IOException {
    WordList[] lists = new WordList[shards.length];
    Parallel.forEach(shards.length, threads, shard -> lists[shard] = shards[shard].takeWords());
    return List.of(lists);
  }

  /** A thread's shards share one drain, and so its memory. */
  private void finishShardsOf(int thread) throws IOException {
    WordTable.Drain drain = drains.get();
    for (int shard = thread; shard < shards.length; shard += threads) {
      Parallel.stopIfInterrupted();
      shards[shard].finish(drain, selection == null ? null : selection.newFilter());
    }
  }
}
