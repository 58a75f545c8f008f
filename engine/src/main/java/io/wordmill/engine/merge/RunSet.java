package io.wordmill.engine.merge;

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

  /** Writes the blocks of a new run. */
  @FunctionalInterface
  public interface Producer {
    void writeTo(BlockEncoder.Sink blocks) throws IOException;
  }

  private final RunSpace space;
  private final List<List<Run>> tiers = new ArrayList<>();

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
      try {
        run = build(blocks -> merge(full, blocks));
      } finally {
        closeAll(full);
      }
    }
  }

  /** Everything added so far, in order. */
  public List<Slice> slices() {
    return Slice.cut(runs());
  }

  /** The most memory that merging one slice takes. */
  public long mergeBytes() {
    return cursorBytes(runs());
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
