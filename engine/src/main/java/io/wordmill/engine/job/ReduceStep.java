package io.wordmill.engine.job;

import io.wordmill.engine.commit.PendingFile;
import io.wordmill.engine.merge.ParallelMerge;
import io.wordmill.engine.merge.Pruning;
import io.wordmill.engine.merge.TopN;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.output.PartWriter;
import io.wordmill.engine.sort.ExternalSorter;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The last step of a job: reads sorted words, and writes those that are kept. */
public record ReduceStep(JobContext context) {
  public ParallelMerge merge(SortedWords words) {
    Resources resources = context.resources();
    ParallelMerge merge =
        new ParallelMerge(
            words,
            resources.threads(),
            resources.workingBytesPerThread(),
            context.progress()::advance);
    context.progress().begin(Progress.Step.REDUCE, merge.bytes());
    return merge;
  }

  /** Drops words early that this step would not write. */
  public Pruning newPruning() {
    return new Pruning(minCount(), context.spec().getOrNull(Output.TOP), context.isGrouped());
  }

  public TopN top(SortedWords words, int limit) throws IOException {
    TopN best = new TopN(limit, context.isGrouped(), context.newSegments());
    // The other half is for the merge's cursors.
    best.choose(merge(words), minCount(), context.resources().workingBytesPerThread() / 2);
    return best;
  }

  /** Adds the top words to segments, sorted back into partitions and byte order. */
  public Totals addTop(SortedWords words, int limit, SegmentSet chosen, int partitions)
      throws IOException {
    try (TopN best = top(words, limit)) {
      ExternalSorter sorter =
          new ExternalSorter(
              chosen, context.partitioner(partitions), context.resources().workingBytesPerThread());
      best.forEach(word -> sorter.add(word.word(), word.count()));
      sorter.flush();
      return best.totals();
    }
  }

  public PartWriter newWriter(int partitions, PartWriter.Parts parts) {
    // The merge's cursors and output buffers take most of a thread's share.
    long budget = context.resources().workingBytesPerThread() / 4;
    return new PartWriter(context.partFormat(), partitions, budget, parts);
  }

  /** Writes the words that the job's minimum count and top let through. */
  public Totals writeParts(SortedWords words, int partitions, PartWriter.Parts parts)
      throws IOException {
    Integer top = context.spec().getOrNull(Output.TOP);
    try (PartWriter writer = newWriter(partitions, parts)) {
      if (top == null) {
        return writer.write(merge(words), minCount());
      }
      try (SegmentSet chosen = context.newSegments()) {
        Totals totals = addTop(words, top, chosen, partitions);
        writer.write(merge(chosen), minCount());
        return totals;
      }
    }
  }

  /** Writes parts likewise, and publishes them once all are whole. */
  public Totals stageParts(SortedWords words, int count, IntFunction<PendingFile> newPart)
      throws IOException {
    List<PendingFile> parts = new ArrayList<>();
    Totals totals =
        writeParts(
            words,
            count,
            part -> {
              parts.add(newPart.apply(part));
              return parts.getLast().create();
            });
    for (PendingFile part : parts) {
      part.publish();
    }
    return totals;
  }

  /** The whole job's counters, if no word was lost or doubled between map and reduce. */
  public static Counters reconcile(Counters mapped, Totals reduced) {
    if (mapped.get(Counter.WORDS) != reduced.words()) {
      throw new JobException(
          Reason.CountMismatch,
          "mapped "
              + mapped.get(Counter.WORDS)
              + " words but reduced "
              + reduced.words()
              + ", so the result is not valid: run the job again");
    }
    return mapped
        .plus(Counter.DISTINCT_WORDS, reduced.distinct())
        .plus(Counter.OUTPUT_WORDS, reduced.kept());
  }

  /** The default keeps everything: a Mapper's amounts can add up to zero or less, as in Hadoop. */
  private long minCount() {
    long minCount = context.spec().get(Output.MIN_COUNT);
    return minCount == 1 ? Long.MIN_VALUE : minCount;
  }
}
