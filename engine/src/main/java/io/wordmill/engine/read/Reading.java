package io.wordmill.engine.read;

import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/** What the readers of one task share: their memory, and where they report. Thread-safe. */
public final class Reading {
  private final ReadMemory memory;
  private final LongConsumer progress;
  private final LongAdder replacedBytes = new LongAdder();

  /** {@code progress} is told, from any thread, of each further number of stored bytes read. */
  public Reading(ReadMemory memory, LongConsumer progress) {
    this.memory = memory;
    this.progress = progress;
  }

  /** Reports stored bytes as read. Zero is a heartbeat. */
  public void advance(long storedBytes) {
    progress.accept(storedBytes);
  }

  public Counters counters() {
    long replaced = replacedBytes.sum();
    return replaced == 0 ? Counters.NONE : Counters.NONE.plus(Counter.REPLACED_BYTES, replaced);
  }

  ReadMemory memory() {
    return memory;
  }

  void addReplaced(long bytes) {
    replacedBytes.add(bytes);
  }
}
