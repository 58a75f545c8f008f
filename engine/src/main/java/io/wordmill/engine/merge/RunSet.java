package io.wordmill.engine.merge;

import io.wordmill.engine.run.Block;
import io.wordmill.engine.run.BlockEncoder;
import io.wordmill.engine.run.Run;
import io.wordmill.engine.run.RunSpace;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects a task's runs from any thread. Whenever a tier fills up, its runs are merged into one of
 * the next tier, so open files and merge buffers grow only with the logarithm of the input.
 */
public final class RunSet implements Closeable {
  private static final int RUNS_PER_TIER = 64;

  /** Runs of huge words fill a tier sooner, because a merge holds one word of each. */
  private static final long CURSOR_BYTES_PER_TIER = 8 << 20;

  /** Cursors over ordinary words never take this much, however many runs there are. */
  private static final long ORDINARY_CURSOR_BYTES = 32 << 20;

  /** Beside its cursors, a merge holds the current word, its escaped form and that compressed. */
  private static final int OUTPUT_CURSORS = 4;

  /** Writes the blocks of a new run. */
  @FunctionalInterface
  public interface Producer {
    void writeTo(BlockEncoder.Sink blocks) throws IOException;
  }

  private final RunSpace space;
  private final List<List<Run>> tiers = new ArrayList<>();

  /** Held during a merge of huge words, so that only one at a time takes memory. */
  private final Object hugeMerge = new Object();

  public RunSet(RunSpace space) {
    this.space = space;
  }

  /** Adds a whole run, or nothing if the producer fails. */
  public void add(Producer producer) throws IOException {
    Run run = build(producer);
    for (int tier = 0; ; tier++) {
      List<Run> full = addToTier(tier, run);
      if (full.isEmpty()) {
        return;
      }
      if (cursorBytes(full) > CURSOR_BYTES_PER_TIER) {
        synchronized (hugeMerge) {
          run = replace(full);
        }
      } else {
        run = replace(full);
      }
    }
  }

  /** Lowers the memory budget of all runs, and moves those of this set to disk to meet it. */
  public synchronized void shrinkTo(long bytes) throws IOException {
    space.shrinkTo(bytes);
    for (Run run : runs()) {
      if (space.isOverBudget()) {
        run.moveToDisk();
      }
    }
  }

  /**
   * Merges runs of huge words in pairs, lowest tiers first, until cursors over all runs take no
   * more than this, or two are left. Call it after the last {@link #add}.
   */
  public synchronized void compact(long bytes) throws IOException {
    List<Run> runs = runs();
    tiers.clear();
    tiers.add(runs);
    while (runs.size() > 2 && cursorBytes(runs) > Math.max(bytes, ORDINARY_CURSOR_BYTES)) {
      runs.addFirst(replace(List.of(runs.removeFirst(), runs.removeFirst())));
    }
  }

  /** The size of all blocks. */
  public long bytes() {
    long bytes = 0;
    for (Run run : runs()) {
      for (Block block : run.blocks()) {
        bytes += block.length();
      }
    }
    return bytes;
  }

  /** Everything added so far, in order. */
  public List<Slice> slices() {
    return Slice.cut(runs());
  }

  /** The most memory that merging one slice takes. */
  public long mergeBytes() {
    long largest = 0;
    for (Run run : runs()) {
      largest = Math.max(largest, run.cursorBytes());
    }
    return cursorBytes(runs()) + OUTPUT_CURSORS * largest;
  }

  @Override
  public void close() throws IOException {
    closeAll(runs());
  }

  private synchronized List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    tiers.forEach(runs::addAll);
    return runs;
  }

  /** Returns the tier's runs if they are now due for a merge. */
  private synchronized List<Run> addToTier(int tier, Run run) {
    if (tier == tiers.size()) {
      tiers.add(new ArrayList<>());
    }
    List<Run> runs = tiers.get(tier);
    runs.add(run);
    boolean isFull =
        runs.size() == RUNS_PER_TIER
            || (runs.size() > 1 && cursorBytes(runs) > CURSOR_BYTES_PER_TIER);
    return isFull ? tiers.set(tier, new ArrayList<>()) : List.of();
  }

  /** Merges runs into a new one, and closes them. */
  private Run replace(List<Run> runs) throws IOException {
    try {
      return build(blocks -> merge(runs, blocks));
    } finally {
      closeAll(runs);
    }
  }

  private Run build(Producer producer) throws IOException {
    Run run = new Run(space);
    try {
      producer.writeTo(run::append);
      return run;
    } catch (IOException | RuntimeException e) {
      run.close();
      throw e;
    }
  }

  private static void merge(List<Run> runs, BlockEncoder.Sink blocks) throws IOException {
    BlockEncoder encoder = new BlockEncoder(blocks);
    for (Slice slice : Slice.cut(runs)) {
      encoder.startPartition(slice.partition());
      MergeCursor words = slice.merge();
      while (words.next()) {
        words.encodeTo(encoder);
      }
    }
    encoder.flush();
  }

  private static long cursorBytes(List<Run> runs) {
    long bytes = 0;
    for (Run run : runs) {
      bytes += run.cursorBytes();
    }
    return bytes;
  }

  private static void closeAll(List<Run> runs) throws IOException {
    for (Run run : runs) {
      run.close();
    }
  }
}
