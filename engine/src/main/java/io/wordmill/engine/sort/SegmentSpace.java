package io.wordmill.engine.sort;

import io.wordmill.engine.base.Bytes;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The room that a task's segments share: slabs of memory up to a budget, and then a scratch
 * directory. Slabs are too large for the garbage collector to copy, and are reused so that they
 * never become garbage.
 */
public final class SegmentSpace {
  private static final int SLAB_BYTES = 256 << 10;

  private final Deque<byte[]> spareSlabs = new ArrayDeque<>();
  private final Path scratch;
  private final Runnable heartbeat;
  private long memoryBytes;
  private long usedBytes;
  private long scratchBytes;

  /** {@code heartbeat} is called for each block stored, to show progress during long merges. */
  public SegmentSpace(long memoryBytes, Path scratch, Runnable heartbeat) {
    this.memoryBytes = memoryBytes;
    this.scratch = scratch;
    this.heartbeat = heartbeat;
  }

  public synchronized long scratchBytes() {
    return scratchBytes;
  }

  public void heartbeat() {
    heartbeat.run();
  }

  /** Lowers the budget. Segments that are in memory stay there until they are moved to disk. */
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

  /** Leaves at least as much again, for the segments that choosing a top makes. */
  synchronized boolean tryReserve(long bytes) {
    if (usedBytes + 2 * bytes > memoryBytes) {
      return false;
    }
    usedBytes += bytes;
    spareSlabs.clear();
    return true;
  }

  synchronized void unreserve(long bytes) {
    usedBytes -= bytes;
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
