package io.wordmill.engine.job;

import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.PartFormat;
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

  public HadoopPartitioner partitioner(int partitions) {
    return new HadoopPartitioner(partitions, isGrouped);
  }

  public PartFormat partFormat() {
    return new PartFormat(
        spec.get(Output.FORMAT),
        spec.get(Output.COMPRESSION),
        spec.getOrNull(Output.SEPARATOR),
        isGrouped,
        isGrouped,
        columnar);
  }

  public SegmentSet newSegments() {
    return new SegmentSet(space);
  }

  /** Adds what this process wrote to scratch files. */
  public Counters withScratch(Counters counters) {
    return counters.plus(Counter.SCRATCH_BYTES, space.scratchBytes());
  }
}
