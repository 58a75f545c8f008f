package io.wordmill.engine.count;

import static io.wordmill.engine.base.Bytes.PADDING;

import io.wordmill.engine.base.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table that threads take turns to count in. The one that fills it drains it.
 *
 * <p>A table that is used again is cheaper than a larger one, unless the same words keep coming
 * back to be sorted again. So it grows past its first limit only when a sample shows that they do.
 */
final class Shard {
  /** References into a larger arena would leave too few bits of a slot for its tag. */
  private static final long LAST_LIMIT_BYTES = 1536 << 20;

  private static final int SAMPLE_WORDS = 256;
  private static final int MAX_SAMPLE_WORD_BYTES = 1024;

  /** Grow 4x at a time: memory is allocated only as words arrive, and each step needs a drain. */
  private static final int GROWTH = 4;

  /** The limit grows when one in this many of the words drained last are back. */
  private static final int RETURNING_SHARE = 3;

  /**
   * A word past this share of the budget is drained at once. Draining copies it several times, and
   * those copies are accounted for only while its line is being read.
   */
  private static final int HUGE_WORD_SHARE = 16;

  @FunctionalInterface
  private interface Change {
    void run() throws IOException;
  }

  private final ReentrantLock lock = new ReentrantLock();
  private final List<byte[]> sample = new ArrayList<>();
  private final Supplier<WordTable.Drain> drains;
  private final Consumer<WordTable> whenFirstFull;
  private WordTable table = new WordTable();
  private WordTable.Drain drain;
  private long budgetBytes;
  private long limitBytes;

  /** A drained table keeps its memory. */
  private long drainedBytes;

  private boolean wasDrained;
  private boolean wasDrainedSinceLock;
  private volatile boolean isMakingRoom;

  /** A change that fails leaves the table unusable, so every thread reports that failure. */
  private @Nullable Throwable failure;

  Shard(
      long budgetBytes,
      long firstLimitBytes,
      Supplier<WordTable.Drain> drains,
      Consumer<WordTable> whenFirstFull) {
    this.drains = drains;
    this.drain = drains.get();
    this.whenFirstFull = whenFirstFull;
    this.budgetBytes = Math.min(budgetBytes, LAST_LIMIT_BYTES);
    this.limitBytes = Math.min(this.budgetBytes, firstLimitBytes);
  }

  boolean tryLock() {
    return lock.tryLock();
  }

  @SuppressWarnings("LockNotBeforeTry") // The caller unlocks.
  void lock() {
    lock.lock();
  }

  /** Whether the thread that holds the lock will hold it for long. */
  boolean isMakingRoom() {
    return isMakingRoom;
  }

  void addAndUnlock(ShortBatch shortWords, LongBatch longWords, Lookup lookup) throws IOException {
    runAndUnlock(
        () -> {
          table.addAll(shortWords, longWords, lookup);
          if (table.needsToGrow() || table.bytes() > limitBytes || hasHugeWord()) {
            makeRoom();
          }
        });
  }

  void makeRoomIfNearlyFull() throws IOException {
    if (tryLock()) {
      runAndUnlock(this::makeRoom);
    }
  }

  void shrinkTo(long bytes) throws IOException {
    lock();
    runAndUnlock(
        () -> {
          budgetBytes = Math.min(budgetBytes, bytes);
          limitBytes = Math.min(limitBytes, bytes);
          if (Math.max(table.bytes(), drainedBytes) > bytes) {
            drain();
            freeMemory();
          }
        });
  }

  /**
   * Drains the last words, once no thread adds any. The filter needs their counts to be final. A
   * shard that was drained before keeps to its own drain, which has its memory already.
   */
  void finish(WordTable.Drain shared, @Nullable WordFilter filter) throws IOException {
    lock();
    runAndUnlock(
        () -> {
          table.drainTo(wasDrained ? drain : shared, wasDrained ? null : filter);
          freeMemory();
        });
  }

  /** Call this only once no thread adds words. */
  @Nullable WordTable tableIfNeverDrained() {
    return wasDrained || failure != null ? null : table;
  }

  /** In place of {@link #finish}, for a shard that was never drained. */
  WordList takeWords() {
    WordList words = table.list(null);
    freeMemory();
    return words;
  }

  private void runAndUnlock(Change change) throws IOException {
    try {
      Parallel.rethrow(failure);
      change.run();
    } catch (Throwable e) {
      failure = e;
      throw e;
    } finally {
      unlock();
    }
  }

  private void unlock() throws IOException {
    WordTable.Drain used = wasDrainedSinceLock ? drain : null;
    wasDrainedSinceLock = false;
    lock.unlock();
    if (used != null) {
      used.afterUnlock();
    }
  }

  private void freeMemory() {
    table = new WordTable();
    drain = drains.get();
    drainedBytes = 0;
  }

  private void makeRoom() throws IOException {
    // Doubling the table is not worth it for the last few words before the limit.
    long mostBytes =
        limitBytes - limitBytes / (table.willSoonGrow() ? 4 : WordTable.NEARLY_FULL_SHARE);
    isMakingRoom = true;
    try {
      if (hasHugeWord()) {
        drain();
      } else if (table.bytes() > mostBytes) {
        growOrDrain();
      }
      table.growIfNearlyFull();
    } finally {
      isMakingRoom = false;
    }
  }

  private boolean hasHugeWord() {
    return table.largestRecord() > budgetBytes / HUGE_WORD_SHARE;
  }

  private void growOrDrain() throws IOException {
    if (!wasDrained) {
      whenFirstFull.accept(table);
    }
    if (limitBytes < budgetBytes && areDrainedWordsBack()) {
      limitBytes = Math.min(GROWTH * limitBytes, budgetBytes);
    } else {
      drain();
    }
  }

  private void drain() throws IOException {
    wasDrained = true;
    drainedBytes = Math.max(drainedBytes, table.bytes());
    table.drainTo(
        (arena, references, words) -> {
          takeSample(arena, references, words);
          drain.accept(arena, references, words);
          wasDrainedSinceLock = true;
        },
        null);
  }

  /**
   * Adding nothing to a word shows whether it is there, and is harmless, as it has been counted.
   */
  private boolean areDrainedWordsBack() {
    int sizeBefore = table.size();
    sample.forEach(word -> table.add(word, word.length - PADDING, 0));
    int back = sample.size() - (table.size() - sizeBefore);
    boolean areBack = back * RETURNING_SHARE > sample.size();
    sample.clear();
    return areBack;
  }

  private void takeSample(WordArena arena, int[] references, int words) {
    sample.clear();
    for (int i = 0; i < words; i += 1 + words / SAMPLE_WORDS) {
      int length = arena.length(references[i]);
      if (length <= MAX_SAMPLE_WORD_BYTES) {
        sample.add(Arrays.copyOf(arena.copy(references[i]), length + PADDING));
      }
    }
  }
}
