package io.wordmill.engine.job;

import io.wordmill.engine.commit.Committer;
import io.wordmill.engine.commit.LocalRuns;
import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.merge.RunSet;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.output.PartWriter;
import io.wordmill.engine.output.Selection;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.plan.SkippedFiles;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Output;
import io.wordmill.spec.Sizing;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A whole job in this process. Its runs go straight from the tables to the final merge. */
public final class LocalJob {
  @FunctionalInterface
  private interface SelectionUse {
    void accept(Selection selection) throws IOException;
  }

  private final Engine engine;
  private final Storage storage;
  private final CountSpec spec;
  private final Steps steps;
  private final Consumer<String> warnings;
  private SkippedFiles skipped = SkippedFiles.NONE;

  public LocalJob(Engine engine) {
    this(engine, _ -> {});
  }

  /** {@code warnings} hears of each work directory that could not be removed. */
  public LocalJob(Engine engine, Consumer<String> warnings) {
    this.warnings = warnings;
    this.engine = engine;
    this.storage = engine.storage();
    this.spec = engine.spec();
    this.steps = new Steps(engine);
  }

  /** Publishes part files at the output's path, whole or not at all. */
  public Counters toDirectory() throws IOException {
    OutputDirectory output = new OutputDirectory(storage, spec.get(Output.PATH));
    String run = LocalRuns.here().newName();
    Committer committer = Committer.forOneProcess(storage, output, run);
    boolean exists = committer.checkOutput(spec.get(Output.OVERWRITE), warnings);
    try (InputFiles input = findInput()) {
      String replaced = steps.inspect(output, exists, input);
      Planner planner = new Planner(input, engine.spec().getOrNull(Sizing.SPLIT_SIZE));
      int splits = planner.split((_, _) -> {});
      int partitions = steps.partitions(planner);
      try (var _ = new CleanUpOnExit(() -> committer.cleanUpOrWarn(warnings));
          RunSet runs = steps.newRuns()) {
        committer.begin(replaced);
        Counters mapped = count(planner, runs, partitions);
        Totals totals =
            StagedParts.write(
                steps,
                runs,
                partitions,
                part -> committer.newPart(part, spec.get(Output.COMPRESSION)));
        Counters counters =
            finish(mapped, totals).plus(Counter.OUTPUT_BYTES, committer.stagedBytes(partitions));
        committer.commit(
            Summary.of(run, spec, splits, partitions, counters, skipped.first()), replaced);
        return counters;
      }
    }
  }

  /** Writes one list, in byte order or, with a top, in rank order. The stream stays open. */
  public Counters toStream(OutputStream out) throws IOException {
    PartWriter.Parts only = _ -> new KeptOpen(out);
    if (spec.getOrNull(Output.TOP) != null) {
      return rank(
          selection -> {
            try (PartWriter writer = new PartWriter(spec, 1, only)) {
              writer.write(selection);
            }
          });
    }
    try (RunSet runs = steps.newRuns()) {
      return finish(countAll(runs), steps.writeParts(runs, 1, only));
    }
  }

  /** The words of a job that has a top, all in memory. */
  public Ranking top() throws IOException {
    List<WordCount> words = new ArrayList<>();
    return new Ranking(words, rank(selection -> selection.forEach(words::add)));
  }

  /** One of the files that were left out of the input, once the job has run. */
  public @Nullable String firstSkippedFile() {
    return skipped.first();
  }

  private InputFiles findInput() throws IOException {
    InputFiles input = steps.findInput();
    skipped = input.skipped();
    return input;
  }

  private Counters rank(SelectionUse use) throws IOException {
    try (RunSet runs = steps.newRuns()) {
      Counters mapped = countAll(runs);
      try (Selection selection = steps.top(runs, spec.get(Output.TOP))) {
        Counters counters = finish(mapped, selection.totals());
        use.accept(selection);
        return counters;
      }
    }
  }

  private Counters countAll(RunSet runs) throws IOException {
    try (InputFiles input = findInput()) {
      return count(new Planner(input, engine.spec().getOrNull(Sizing.SPLIT_SIZE)), runs, 1);
    }
  }

  /** Threads share the ranges of many splits, so that none waits at the end of each. */
  private Counters count(Planner planner, RunSet runs, int partitions) throws IOException {
    engine.progress().begin(Progress.Step.MAP, planner.bytes());
    Counting counting = new Counting(engine, runs, partitions);
    List<FileRange> batch = new ArrayList<>();
    planner.split(
        (_, range) -> {
          if (batch.size() == Planner.MAX_RANGES_PER_SPLIT) {
            counting.read(batch);
            batch.clear();
          }
          batch.add(range);
        });
    counting.read(batch);
    Counters mapped = counting.finish();
    steps.checkMapped(mapped);
    return mapped;
  }

  private Counters finish(Counters mapped, Totals totals) {
    return steps.withScratch(Steps.reconcile(mapped, totals)).plus(skipped.counters());
  }

  private static final class KeptOpen extends FilterOutputStream {
    KeptOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      out.write(bytes, start, length);
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }
}
