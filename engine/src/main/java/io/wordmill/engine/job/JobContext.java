package io.wordmill.engine.job;

import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSource;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;

/**
 * A job's spec, and everything that its steps need from outside.
 *
 * @param asHadoop choose the input files as Hadoop's own command does
 * @param space the memory and scratch disk that all its segments share
 */
public record JobContext(
    CountSpec spec,
    Storage storage,
    WordSource source,
    Resources resources,
    Progress progress,
    boolean asHadoop,
    SegmentSpace space) {
  public JobContext(
      CountSpec spec, Storage storage, WordSource source, Resources resources, Progress progress) {
    this(
        spec,
        storage,
        source,
        resources,
        progress,
        false,
        new SegmentSpace(resources.segmentBytes(), resources.scratch(), () -> progress.advance(0)));
  }

  public JobContext likeHadoop() {
    return new JobContext(spec, storage, source, resources, progress, true, space);
  }

  public SegmentSet newSegments() {
    return new SegmentSet(space);
  }

  /** Adds what this process wrote to scratch files. */
  public Counters withScratch(Counters counters) {
    return counters.plus(Counter.SCRATCH_BYTES, space.scratchBytes());
  }
}
