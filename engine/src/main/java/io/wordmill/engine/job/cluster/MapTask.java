package io.wordmill.engine.job.cluster;

import io.wordmill.engine.count.WordCounter;
import io.wordmill.engine.job.MapStep;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.ReduceStep;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.spill.SpillWriter;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import java.io.IOException;
import java.util.List;

/** Counts one split into one spill. */
final class MapTask {
  private MapTask() {}

  /** Makes sure that a spill of this name is published, by this attempt or by another. */
  static void ensureSpill(ClusterRun run, PlanFile plan, int split, String name)
      throws IOException {
    if (run.committer().has(name)) {
      return;
    }
    List<FileRange> ranges = plan.ranges(split);
    run.context().progress().reading(ranges);
    run.context()
        .progress()
        .begin(Progress.Step.MAP, ranges.stream().mapToLong(FileRange::length).sum());
    try (SegmentSet segments = run.context().newSegments()) {
      MapStep mapStep =
          new MapStep(
              run.context(),
              new WordCounter.Target(segments, run.context().partitioner(plan.partitions()), null));
      mapStep.read(ranges);
      Counters counters = run.context().withScratch(mapStep.finish());
      run.committer()
          .write(
              name,
              out -> {
                SpillWriter spill = new SpillWriter(out, name, plan.partitions());
                spill.finish(
                    counters.plus(
                        Counter.SPILL_BYTES,
                        spill.write(new ReduceStep(run.context()).merge(mapStep.words()))),
                    Counters.NONE);
              });
    }
  }
}
