package io.wordmill.engine.job.local;

import io.wordmill.engine.count.RepeatSketch;
import io.wordmill.engine.count.Selection;
import io.wordmill.engine.count.WordCounter;
import io.wordmill.engine.count.WordFilter;
import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.MapStep;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.ReduceStep;
import io.wordmill.engine.merge.Pruning;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The map step of a job in one process. It sees all of the input, so words that cannot reach the
 * output need not be sorted. If they would not even fit in memory, as with the long n-grams of a
 * large corpus, it reads the input twice and keeps only the words that are repeated.
 */
final class LocalMap {
  /** A count starts again only while less than one part in this many is read. */
  private static final int EARLY_SHARE = 4;

  /** Sorting a word costs about as much as reading this much text again. */
  private static final int INPUT_BYTES_PER_SORTED_WORD = 48;

  private final JobContext context;
  private final Planner planner;
  private final SegmentSet segments;
  private final int partitions;
  private final Pruning pruning;

  /** The words that were counted and then left out are {@code dropped}. */
  record Result(SortedWords words, Counters counters, Totals dropped) {}

  /** Ends the first reading of the input. */
  private static final class TooManyWords extends RuntimeException {
    private static final long serialVersionUID = 1;

    final long expectedWords;

    TooManyWords(long expectedWords) {
      super(null, null, false, false);
      this.expectedWords = expectedWords;
    }
  }

  LocalMap(JobContext context, Planner planner, SegmentSet segments, int partitions) {
    this.context = context;
    this.planner = planner;
    this.segments = segments;
    this.partitions = partitions;
    this.pruning = new ReduceStep(context).newPruning();
  }

  Result run() throws IOException {
    try {
      return new OnePass().run();
    } catch (TooManyWords e) {
      segments.clear();
      return runTwoPasses(new RepeatSketch(e.expectedWords, sketchBudget()));
    }
  }

  private Result runTwoPasses(RepeatSketch sketch) throws IOException {
    int threads = context.resources().threads();
    context.progress().begin(Progress.Step.MAP, 2 * planner.bytes());
    Counters first = read(new MapStep(context, segments, sketch.learning(threads)));
    long budget = context.resources().workingBytes() - sketch.bytes();
    RepeatSketch.Pass repeated =
        sketch.filtering(WordCounter.of(target(pruning::newFilter), threads, budget));
    MapStep step = new MapStep(context, segments, repeated);
    Counters second = read(step);
    if (first.get(Counter.WORDS) != second.get(Counter.WORDS)) {
      throw new JobException(
          Reason.InputChanged, "the input changed between two readings: run the job again");
    }
    Totals once = new Totals(repeated.leftOut(), repeated.leftOut(), 0);
    return new Result(step.words(), second, pruning.dropped().plus(once));
  }

  private long sketchBudget() {
    return context.resources().workingBytes() / 2;
  }

  private WordCounter.Target target(@Nullable Selection selection) {
    return new WordCounter.Target(segments, context.partitioner(partitions), selection);
  }

  /** Threads share the ranges of many splits, so that none waits at the end of each. */
  private Counters read(MapStep step) throws IOException {
    List<FileRange> batch = new ArrayList<>();
    planner.split(
        (_, range) -> {
          if (batch.size() == Planner.MAX_RANGES_PER_SPLIT) {
            step.read(batch);
            batch.clear();
          }
          batch.add(range);
        });
    step.read(batch);
    return context.source().check(step.finish());
  }

  private final class OnePass implements Selection {
    private @Nullable MapStep step;

    Result run() throws IOException {
      context.progress().begin(Progress.Step.MAP, planner.bytes());
      step = new MapStep(context, target(pruning.canDrop() ? this : null));
      Counters counters = read(step);
      return new Result(step.words(), counters, pruning.dropped());
    }

    @Override
    public WordFilter newFilter() {
      return pruning.newFilter();
    }

    @Override
    public void overflows(long distinct, int repeated) {
      long read = step == null ? 0 : step.bytesRead();
      if (read == 0 || read > planner.bytes() / EARLY_SHARE) {
        return;
      }
      long expected = (long) ((double) distinct * planner.bytes() / read);
      if (canReadTwice()
          && pruning.dropsSingles(repeated)
          && distinct > read / INPUT_BYTES_PER_SORTED_WORD
          && RepeatSketch.isUseful(expected, sketchBudget())) {
        throw new TooManyWords(expected);
      }
    }

    /** The sketch must see each word as it is counted, and the same words both times. */
    private boolean canReadTwice() {
      return context.source().isRepeatable()
          && context.source().fold().isEmpty()
          && !context.spec().get(Tokenizer.ONCE_PER_RECORD);
    }
  }
}
