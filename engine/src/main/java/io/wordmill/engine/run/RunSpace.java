package io.wordmill.engine.run;

import io.wordmill.engine.bytes.Bytes;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The room that a task's runs share: slabs of memory up to a budget, and then a scratch directory.
 * Slabs are too large for the garbage collector to copy, and are reused so that they leave it none.
 */
public final class RunSpace {
  private static final int SLAB_BYTES = 256 << 10;

  private final Deque<byte[]> spareSlabs = new ArrayDeque<>();
  private final Path scratch;
  private final Runnable onLife;
  private long memoryBytes;
  private long usedBytes;
  private long scratchBytes;

  /** {@code onLife} is called for each block stored, as a sign of life during long merges. */
  public RunSpace(long memoryBytes, Path scratch, Runnable onLife) {
    this.memoryBytes = memoryBytes;
    this.scratch = scratch;
    this.onLife = onLife;
  }

  public synchronized long scratchBytes() {
    return scratchBytes;
  }

  public void signalLife() {
    onLife.run();
  }

  /** Lowers the budget. Runs that are in memory stay there until they are moved to disk. */
  public synchronized void shrinkTo(long bytes) {
    memoryBytes = Math.min(memoryBytes, bytes);
    spareSlabs.clear();
  }

  public synchronized boolean isOverBudget() {
    return usedBytes > memoryBytes;
  }

  synchronized void addScratchBytes(int bytes) {
    scratchBytes += bytes;
  }

  Path scratch() {
    return scratch;
  }

  /** Returns a slab with room for a block, or null if the block has to go to disk. */
  synchronized byte @Nullable [] take(int blockBytes) {
    int size = Math.max(blockBytes + Bytes.OVERRUN, SLAB_BYTES);
    if (usedBytes + size > memoryBytes) {
      return null;
    }
    usedBytes += size;
    return size > SLAB_BYTES || spareSlabs.isEmpty() ? new byte[size] : spareSlabs.pop();
  }

  synchronized void release(byte[] slab) {
    usedBytes -= slab.length;
    if (slab.length == SLAB_BYTES && !isOverBudget()) {
      spareSlabs.push(slab);
    }
  }
}
