package io.wordmill.engine.job;

import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.count.WordCounter;
import io.wordmill.engine.merge.ParallelMerge;
import io.wordmill.engine.merge.RunSet;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.output.PartWriter;
import io.wordmill.engine.output.Selection;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.plan.InputRules;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.run.RunSpace;
import io.wordmill.engine.text.InputFormat;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Sizing;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;

/** The steps that the command and the tasks of a cluster have in common, on one memory budget. */
final class Steps {
  /** Listing mostly waits for storage, so it takes more threads than there are cores. */
  private static final int MIN_LISTING_THREADS = 4;

  private final Engine engine;
  private final RunSpace space;

  Steps(Engine engine) {
    this.engine = engine;
    this.space =
        new RunSpace(
            engine.resources().runBytes(),
            engine.resources().scratch(),
            () -> engine.progress().advance(0));
  }

  RunSet newRuns() {
    return new RunSet(space);
  }

  InputFiles findInput() throws IOException {
    engine.progress().begin(Progress.Step.PLAN, -1);
    int threads = Math.max(MIN_LISTING_THREADS, engine.resources().threads());
    CountSpec input = engine.spec();
    boolean readsOutputs =
        engine.asHadoop() || engine.spec().get(Tokenizer.TYPE) == Tokenizer.Type.Mapper;
    InputRules rules =
        new InputRules(
            input.get(Input.PATHS),
            input.get(Input.EXCLUDE),
            engine.asHadoop(),
            directory -> !readsOutputs && Summary.read(engine.storage(), directory).isPresent());
    return InputFiles.find(engine.storage(), rules, threads, space);
  }

  /** The fingerprint of the output to replace, once it is known to be safe to replace. */
  String inspect(OutputDirectory output, boolean exists, InputFiles input) throws IOException {
    if (!exists) {
      return OutputDirectory.ABSENT;
    }
    input.forEach(output::refuseIfHolds);
    return output.fingerprint();
  }

  int partitions(Planner planner) {
    Integer given = engine.spec().getOrNull(Sizing.PARTITIONS);
    return given == null ? planner.defaultPartitions() : given;
  }

  ParallelMerge merge(RunSet runs) {
    Resources resources = engine.resources();
    ParallelMerge merge =
        new ParallelMerge(
            runs,
            resources.threads(),
            resources.workingBytesPerThread(),
            engine.progress()::advance);
    engine.progress().begin(Progress.Step.REDUCE, merge.bytes());
    return merge;
  }

  Selection top(RunSet runs, int limit) throws IOException {
    Selection selection = new Selection(limit, newRuns());
    // The other half is for the merge's cursors.
    selection.choose(merge(runs), minCount(), engine.resources().workingBytesPerThread() / 2);
    return selection;
  }

  /** Adds the top words of the runs to other runs, sorted back into partitions and byte order. */
  Totals addTop(RunSet runs, int limit, RunSet chosen, int partitions) throws IOException {
    try (Selection selection = top(runs, limit)) {
      WordCounter sorter =
          WordCounter.of(chosen, partitions, engine.resources().workingBytesPerThread());
      selection.forEach(word -> sorter.add(word.word(), word.count()));
      sorter.finish();
      return selection.totals();
    }
  }

  /** Writes the words of the runs that the job's minimum count and top let through. */
  Totals writeParts(RunSet runs, int partitions, PartWriter.Parts parts) throws IOException {
    Integer top = engine.spec().getOrNull(Output.TOP);
    try (PartWriter writer = new PartWriter(engine.spec(), partitions, parts)) {
      if (top == null) {
        return writer.write(merge(runs), minCount());
      }
      try (RunSet chosen = newRuns()) {
        Totals totals = addTop(runs, top, chosen, partitions);
        writer.write(merge(chosen), minCount());
        return totals;
      }
    }
  }

  /** Adds what this process wrote to scratch files. */
  Counters withScratch(Counters counters) {
    return counters.plus(Counter.SCRATCH_BYTES, space.scratchBytes());
  }

  /** Fails a job whose options fit none of its input, rather than give it an empty result. */
  void checkMapped(Counters mapped) {
    long skipped = mapped.get(Counter.SKIPPED_LINES);
    if (skipped > 0 && mapped.get(Counter.WORDS) + mapped.get(Counter.STOP_WORDS) == 0) {
      throw new JobException(
          Reason.MalformedInput,
          "none of the "
              + skipped
              + " lines has "
              + engine.spec().getOrNull(Tokenizer.FIELDS)
              + " fields: check "
              + Tokenizer.DELIMITER
              + " and "
              + Tokenizer.FIELDS);
    }
    InputFormat.of(engine.spec()).check(mapped);
  }

  /** The whole job's counters, if no word was lost or doubled between map and reduce. */
  static Counters reconcile(Counters mapped, Totals reduced) {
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
    long minCount = engine.spec().get(Output.MIN_COUNT);
    return minCount == 1 ? Long.MIN_VALUE : minCount;
  }
}
