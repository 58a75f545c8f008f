package io.wordmill.engine.job.local;

import io.wordmill.engine.commit.Committer;
import io.wordmill.engine.commit.LocalRuns;
import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.PlanStep;
import io.wordmill.engine.job.ReduceStep;
import io.wordmill.engine.merge.TopN;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.output.PartWriter;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.plan.SkippedFiles;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A whole job in this process. Its words go from the tables to the output without a spill. */
public final class LocalJob {
  /** Takes the top words of a job that has been counted. */
  @FunctionalInterface
  public interface TopUse {
    void accept(TopN top, Counters counters) throws IOException;
  }

  private JobContext context;
  private final Storage storage;
  private final CountSpec spec;
  private final PlanStep planStep;

  private final Consumer<String> warnings;
  private SkippedFiles skipped = SkippedFiles.NONE;
  private Provenance provenance = Provenance.NONE;

  public LocalJob(JobContext context) {
    this(context, _ -> {});
  }

  /** {@code warnings} is told of each work directory that could not be removed. */
  public LocalJob(JobContext context, Consumer<String> warnings) {
    this.warnings = warnings;
    this.context = context;
    this.storage = context.storage();
    this.spec = context.spec();
    this.planStep = new PlanStep(context);
  }

  /** Publishes part files at the output's path, whole or not at all. */
  public Counters toDirectory() throws IOException {
    OutputDirectory output = new OutputDirectory(storage, spec.get(Output.PATH));
    String run = LocalRuns.here().newName();
    Committer committer = Committer.forOneProcess(storage, output, run);
    boolean exists = committer.checkOutput(spec.get(Output.OVERWRITE), warnings);
    try (InputFiles input = findInput()) {
      String replaced = planStep.inspect(output, exists, input);
      Planner planner = planStep.planner(input);
      int splits = planner.split((_, _) -> {});
      int partitions = planStep.partitions(planner);
      try (var _ = new CleanUpOnExit(() -> committer.cleanUpOrWarn(warnings));
          SegmentSet segments = context.newSegments()) {
        committer.begin(replaced);
        LocalMap.Result mapped = count(planner, segments, partitions);
        Totals totals =
            reduceStep()
                .stageParts(
                    mapped.words(),
                    partitions,
                    part -> committer.newPart(part, context.partFormat().extension()));
        Counters counters =
            finish(mapped, totals).plus(Counter.OUTPUT_BYTES, committer.stagedBytes(partitions));
        committer.commit(
            Summary.of(run, spec, splits, partitions, counters, skipped.first(), provenance),
            replaced);
        return counters;
      }
    }
  }

  /** Writes one list, in byte order or, with a top, in rank order. The stream stays open. */
  public Counters toStream(OutputStream out) throws IOException {
    PartWriter.Parts only = PartWriter.onlyPart(out);
    if (spec.getOrNull(Output.TOP) != null) {
      return rank(
          (top, _) -> {
            try (PartWriter writer = reduceStep().newWriter(1, only)) {
              writer.write(top);
            }
          });
    }
    try (SegmentSet segments = context.newSegments()) {
      LocalMap.Result mapped = countAll(segments);
      return finish(mapped, reduceStep().writeParts(mapped.words(), 1, only));
    }
  }

  /** What was counted and how, once the job has been planned. */
  public Provenance provenance() {
    return provenance;
  }

  /** One of the files that were left out of the input, once the job has run. */
  public @Nullable String firstSkippedFile() {
    return skipped.first();
  }

  private InputFiles findInput() throws IOException {
    InputFiles input = planStep.findInput();
    skipped = input.skipped();
    try {
      provenance = context.provenanceOf(input);
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
    context = context.planned(provenance);
    return input;
  }

  private ReduceStep reduceStep() {
    return new ReduceStep(context);
  }

  /** Runs a job that has a top. */
  public Counters rank(TopUse use) throws IOException {
    try (SegmentSet segments = context.newSegments()) {
      LocalMap.Result mapped = countAll(segments);
      try (TopN top = reduceStep().top(mapped.words(), spec.get(Output.TOP))) {
        Counters counters = finish(mapped, top.totals());
        use.accept(top, counters);
        return counters;
      }
    }
  }

  private LocalMap.Result countAll(SegmentSet segments) throws IOException {
    try (InputFiles input = findInput()) {
      return count(planStep.planner(input), segments, 1);
    }
  }

  private LocalMap.Result count(Planner planner, SegmentSet segments, int partitions)
      throws IOException {
    context = context.sizedFor(planner);
    return new LocalMap(context, planner, segments, partitions).run();
  }

  private Counters finish(LocalMap.Result mapped, Totals totals) {
    Counters counters = ReduceStep.reconcile(mapped.counters(), totals.plus(mapped.dropped()));
    return context.withScratch(counters).plus(skipped.counters());
  }
}
