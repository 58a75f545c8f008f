package io.wordmill.engine.count;

import static io.wordmill.engine.base.Bytes.PADDING;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Counts in a table, and drains it whenever it is full.
 *
 * <p>A table that is used again is cheaper than a larger one, unless the same words keep coming
 * back to be sorted again. So it grows past its first limit only when a sample shows that they do.
 *
 * <p>One thread counts. The lock, taken once for each batch, is for {@link #shrinkTo}.
 */
final class TableCounter implements WordCounter {
  /** Holds a million words or more, which is the vocabulary of a gigabyte of most prose. */
  private static final long FIRST_LIMIT_BYTES = 128 << 20;

  /** Keeps an arena well within the 2 GiB that its references can reach. */
  private static final long LAST_LIMIT_BYTES = 1536 << 20;

  private static final int SAMPLE_WORDS = 256;
  private static final int MAX_SAMPLE_WORD_BYTES = 1024;

  /** Grow 4x at a time: memory is allocated only as words arrive, and each step needs a drain. */
  private static final int GROWTH = 4;

  /** The limit grows when one in this many of the words drained last are back. */
  private static final int RETURNING_SHARE = 5;

  /**
   * A word past this share of the budget is drained at once. Draining copies it several times, and
   * those copies are accounted for only while its line is being read.
   */
  private static final int HUGE_WORD_SHARE = 16;

  private final WordTable.Drain drain;
  private final List<byte[]> sample = new ArrayList<>();
  private WordTable table = new WordTable();
  private long budgetBytes;
  private long limitBytes;

  /** A drained table keeps its memory. */
  private long drainedBytes;

  private long total;

  TableCounter(long budgetBytes, WordTable.Drain drain) {
    this(budgetBytes, FIRST_LIMIT_BYTES, drain);
  }

  TableCounter(long budgetBytes, long firstLimitBytes, WordTable.Drain drain) {
    this.budgetBytes = Math.min(budgetBytes, LAST_LIMIT_BYTES);
    this.limitBytes = Math.min(budgetBytes, firstLimitBytes);
    this.drain = drain;
  }

  @Override
  public synchronized void addAll(byte[] text, int[] bounds, int words) {
    total += words;
    table.addAll(text, bounds, words);
    keepWithinLimit();
  }

  @Override
  public synchronized void add(byte[] text, int start, int end, long amount) {
    total += amount;
    table.add(text, start, end, amount);
    keepWithinLimit();
  }

  @Override
  public synchronized void shrinkTo(long bytes) throws IOException {
    budgetBytes = Math.min(budgetBytes, bytes);
    limitBytes = Math.min(limitBytes, bytes);
    if (Math.max(table.bytes(), drainedBytes) > bytes) {
      drainAll();
      table = new WordTable();
      drainedBytes = 0;
    }
  }

  @Override
  public synchronized long finish() throws IOException {
    drainAll();
    return total;
  }

  private void drainAll() throws IOException {
    for (int part = 0; part < RecentWords.PARTS; part++) {
      table.flushRecent(part);
      keepWithinLimit();
    }
    table.drainTo(drain);
  }

  private void keepWithinLimit() {
    if (table.largestRecord() > budgetBytes / HUGE_WORD_SHARE) {
      drain();
    } else if (table.bytes() > limitBytes) {
      growOrDrain();
    }
  }

  private void growOrDrain() {
    if (limitBytes < budgetBytes && areDrainedWordsBack()) {
      limitBytes = Math.min(GROWTH * limitBytes, budgetBytes);
    } else {
      drain();
    }
  }

  private void drain() {
    drainedBytes = Math.max(drainedBytes, table.bytes());
    try {
      table.drainTo(
          (arena, references, words) -> {
            takeSample(arena, references, words);
            drain.accept(arena, references, words);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Adding nothing to a word shows whether it is there, and is harmless, as it has been counted.
   */
  private boolean areDrainedWordsBack() {
    int sizeBefore = table.size();
    sample.forEach(word -> table.add(word, 0, word.length - PADDING, 0));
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
