package io.wordmill.engine.run;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** The room that a task's runs share: memory up to a budget, and then a scratch directory. */
public final class RunSpace {
  private final AtomicLong freeMemory;
  private final AtomicLong scratchBytes = new AtomicLong();
  private final Path scratch;
  private final Runnable onLife;

  /** {@code onLife} is called for each block stored, as a sign of life during long merges. */
  public RunSpace(long memoryBytes, Path scratch, Runnable onLife) {
    this.freeMemory = new AtomicLong(memoryBytes);
    this.scratch = scratch;
    this.onLife = onLife;
  }

  public long scratchBytes() {
    return scratchBytes.get();
  }

  public void signalLife() {
    onLife.run();
  }

  Path scratch() {
    return scratch;
  }

  /** Takes memory for a block, or answers that it has to go to disk. */
  boolean reserve(int bytes) {
    signalLife();
    if (freeMemory.addAndGet(-bytes) >= 0) {
      return true;
    }
    release(bytes);
    scratchBytes.addAndGet(bytes);
    return false;
  }

  void release(long bytes) {
    freeMemory.addAndGet(bytes);
  }
}
