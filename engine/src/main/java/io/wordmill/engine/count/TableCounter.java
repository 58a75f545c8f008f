package io.wordmill.engine.count;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Counts in a table, and drains it whenever it is full. */
final class TableCounter implements WordCounter {
  /** Past this size, growing and sorting a table costs more than merging one more run. */
  private static final long MAX_TABLE_BYTES = 192 << 20;

  private final WordTable table = new WordTable();
  private final long limitBytes;
  private final WordTable.Drain drain;
  private long total;

  TableCounter(long budgetBytes, WordTable.Drain drain) {
    this.limitBytes = Math.min(budgetBytes, MAX_TABLE_BYTES);
    this.drain = drain;
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int words) {
    total += words;
    table.addAll(text, bounds, words);
    drainIfFull();
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    total += amount;
    table.add(text, start, end, amount);
    drainIfFull();
  }

  @Override
  public long finish() throws IOException {
    table.drainTo(drain);
    return total;
  }

  private void drainIfFull() {
    if (table.bytes() > limitBytes) {
      try {
        table.drainTo(drain);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
