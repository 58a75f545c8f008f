package io.wordmill.engine.job;

import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.job.counts.EarlierOutputs;
import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.PartFormat;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSource;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Output;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A job's spec, and everything that its steps need from outside.
 *
 * @param asHadoop choose the input files as Hadoop's own command does
 * @param space the memory and scratch disk that all its segments share
 * @param isGrouped whether each key is a {@link GroupKey}
 */
public record JobContext(
    CountSpec spec,
    Storage storage,
    WordSource source,
    Resources resources,
    Progress progress,
    boolean asHadoop,
    SegmentSpace space,
    ColumnarFormat columnar,
    boolean isGrouped) {
  public JobContext(
      CountSpec spec, Storage storage, WordSource source, Resources resources, Progress progress) {
    this(
        spec,
        storage,
        source,
        resources,
        progress,
        false,
        new SegmentSpace(resources.segmentBytes(), resources.scratch(), () -> progress.advance(0)),
        ColumnarFormat.NONE,
        spec.isSet(Input.GROUP_BY));
  }

  public JobContext likeHadoop() {
    return new JobContext(
        spec, storage, source, resources, progress, true, space, columnar, isGrouped);
  }

  public JobContext with(ColumnarFormat format) {
    return new JobContext(
        spec, storage, source, resources, progress, asHadoop, space, format, isGrouped);
  }

  /** Checks earlier outputs among the input, and returns what the job's summary will record. */
  public Provenance provenanceOf(InputFiles input) throws IOException {
    Provenance own = Provenance.of(spec, storage);
    return addsOutputs() ? EarlierOutputs.check(input, own, storage, columnar) : own;
  }

  /** The context for the steps after planning. A sum of outputs is grouped if they are. */
  public JobContext planned(@Nullable Provenance provenance) {
    boolean hasGroups = provenance != null && provenance.isGrouped();
    return new JobContext(
        spec, storage, source, resources, progress, asHadoop, space, columnar, hasGroups);
  }

  /** The context for a job in one process, which needs few threads if its input is small. */
  public JobContext sizedFor(Planner planner) {
    Resources needed = resources.forInput(planner.textBytes());
    return new JobContext(
        spec, storage, source, needed, progress, asHadoop, space, columnar, isGrouped);
  }

  public HadoopPartitioner partitioner(int partitions) {
    return new HadoopPartitioner(partitions, isGrouped);
  }

  public PartFormat partFormat() {
    return new PartFormat(
        spec.get(Output.FORMAT),
        spec.get(Output.COMPRESSION),
        spec.getOrNull(Output.SEPARATOR),
        isGrouped,
        isGrouped || mayHaveLineBreaks(),
        columnar);
  }

  public SegmentSet newSegments() {
    return new SegmentSet(space);
  }

  /** Adds what this process wrote to scratch files. */
  public Counters withScratch(Counters counters) {
    return counters.plus(Counter.SCRATCH_BYTES, space.scratchBytes());
  }

  private boolean addsOutputs() {
    return spec.getOrNull(Input.FORMAT) == Input.Format.Counts;
  }

  /** Other jobs take words from single lines, or must write whatever Hadoop would. */
  private boolean mayHaveLineBreaks() {
    return addsOutputs()
        || spec.isSet(Input.RECORD)
        || spec.get(Tokenizer.TYPE) == Tokenizer.Type.Whole;
  }
}
