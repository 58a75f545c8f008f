package io.wordmill.engine.job.counts;

import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.commit.Summary;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The runs whose counts go into a sum. A sum's name does not show what is in it, so this refuses a
 * run that comes both inside a sum and by another way. Both maps give the output that brings a run.
 */
final class AddedRuns {
  private final Map<String, String> insideSums = new LinkedHashMap<>();
  private final Map<String, String> named = new LinkedHashMap<>();

  void add(FinishedOutput output) {
    Summary summary = output.summary();
    if (summary == null) {
      return;
    }
    Provenance provenance = summary.counted();
    for (String run : provenance == null ? List.<String>of() : provenance.addedRuns()) {
      String otherSum = insideSums.put(run, output.name());
      if (otherSum != null) {
        throw new JobException(
            Reason.MalformedInput,
            "%s and %s are sums that share an output, which would count twice: in place of one of them, name its outputs that the other lacks"
                .formatted(otherSum, output.name()));
      }
      refuseIfAddedTwice(run);
    }
    named.put(summary.run(), output.name());
    refuseIfAddedTwice(summary.run());
  }

  /** Those that were named come last, since a summary keeps only the end of a long list. */
  List<String> list() {
    List<String> runs = new ArrayList<>(insideSums.keySet());
    runs.addAll(named.keySet());
    return runs;
  }

  private void refuseIfAddedTwice(String run) {
    if (named.containsKey(run) && insideSums.containsKey(run)) {
      throw new JobException(
          Reason.MalformedInput,
          "%s has already been added to %s, and would count twice: leave one of them out"
              .formatted(named.get(run), insideSums.get(run)));
    }
  }
}
