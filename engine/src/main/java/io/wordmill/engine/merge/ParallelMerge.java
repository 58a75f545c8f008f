package io.wordmill.engine.merge;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.sort.WordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** The last reading of sorted words, with threads claiming slices in order. */
public final class ParallelMerge {
  /** Enough for a slice of ordinary words, so that a thread seldom waits for its turn to write. */
  private static final int MAX_BUFFER_BYTES = 16 << 20;

  private final SortedWords words;
  private final int mostThreads;
  private final long budgetBytes;
  private final int bufferBytes;
  private final LongConsumer progress;

  /** {@code progress} is called with each slice's share of {@link #bytes}. */
  public ParallelMerge(SortedWords words, int threads, long bytesPerThread, LongConsumer progress) {
    this.words = words;
    this.mostThreads = threads;
    this.budgetBytes = threads * bytesPerThread;
    this.bufferBytes = Math.clamp(bytesPerThread / 4, 1, MAX_BUFFER_BYTES);
    this.progress = progress;
  }

  public long bytes() {
    return words.bytes();
  }

  /** How much output a consumer may hold. */
  public int bufferBytes() {
    return bufferBytes;
  }

  /** Gives each word that has at least the minimum count to a consumer. Each thread has its own. */
  public Totals run(long minCount, Supplier<? extends SliceConsumer> newConsumer)
      throws IOException {
    words.compact(budgetBytes / 3);
    List<? extends Slice> slices = words.slices();
    long threadsThatFit = budgetBytes / Math.max(1, words.bytesPerReader());
    int threads = Math.clamp(Math.min(threadsThatFit, slices.size()), 1, mostThreads);
    List<SliceConsumer> consumers = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      consumers.add(newConsumer.get());
    }
    Totals[] bySlice = new Totals[slices.size()];
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        threads,
        thread -> {
          for (int number = next.getAndIncrement();
              number < bySlice.length;
              number = next.getAndIncrement()) {
            Parallel.stopIfInterrupted();
            bySlice[number] = merge(slices.get(number), number, minCount, consumers.get(thread));
          }
        });
    Totals totals = Totals.ZERO;
    for (Totals slice : bySlice) {
      totals = totals.plus(slice);
    }
    return totals;
  }

  private Totals merge(Slice slice, int number, long minCount, SliceConsumer consumer)
      throws IOException {
    consumer.begin(number, slice.partition());
    Totals totals = drain(slice.open(), minCount, consumer);
    consumer.end();
    progress.accept(slice.bytes());
    return totals;
  }

  private static Totals drain(WordCursor cursor, long minCount, SliceConsumer consumer)
      throws IOException {
    long total = 0;
    long distinct = 0;
    long kept = 0;
    while (cursor.next()) {
      total += cursor.count();
      distinct++;
      if (cursor.count() >= minCount) {
        kept++;
        consumer.accept(cursor);
      }
    }
    return new Totals(total, distinct, kept);
  }
}
