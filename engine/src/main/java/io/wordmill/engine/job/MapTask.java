package io.wordmill.engine.job;

import io.wordmill.engine.merge.RunSet;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.plan.PlanFile;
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
    run.engine()
        .progress()
        .begin(Progress.Step.MAP, ranges.stream().mapToLong(FileRange::length).sum());
    try (RunSet runs = run.steps().newRuns()) {
      Counting counting = new Counting(run.engine(), runs, plan.partitions());
      counting.read(ranges);
      Counters counters = run.steps().withScratch(counting.finish());
      run.committer()
          .write(
              name,
              out -> {
                SpillWriter spill = new SpillWriter(out, name, plan.partitions());
                spill.finish(
                    counters.plus(Counter.SPILL_BYTES, spill.write(run.steps().merge(runs))),
                    Counters.NONE);
              });
    }
  }
}
