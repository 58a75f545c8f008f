package io.wordmill.engine.job.counts;

import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.commit.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runs whose counts go into a sum, each with the input that brings it. */
final class AddedRuns {
  private final Map<String, String> insideSums = new LinkedHashMap<>();
  private final Map<String, String> named = new LinkedHashMap<>();
  private @Nullable String overlappingSums;

  void add(FinishedOutput output) {
    Summary summary = output.summary();
    if (summary == null) {
      return;
    }
    named.put(summary.run(), output.name());
    Provenance provenance = summary.counted();
    for (String run : provenance == null ? List.<String>of() : provenance.addedRuns()) {
      String otherSum = insideSums.put(run, output.name());
      if (otherSum != null) {
        overlappingSums = otherSum + " and " + output.name();
      }
    }
  }

  /** A sum's name does not show what is in it, so users cannot see this mistake themselves. */
  void refuseWhatWouldCountTwice() {
    // First, since a sum inside another also overlaps it, and has the simpler remedy.
    for (Map.Entry<String, String> output : named.entrySet()) {
      String sum = insideSums.get(output.getKey());
      if (sum != null) {
        throw EarlierOutputs.refused(
            "%s has already been added to %s, and would count twice: leave one of them out"
                .formatted(output.getValue(), sum));
      }
    }
    if (overlappingSums != null) {
      throw EarlierOutputs.refused(
          overlappingSums
              + " are sums that share an output, which would count twice: in place of one of them, name its outputs that the other lacks");
    }
  }

  /** Those that were named come last, since a summary keeps only the end of a long list. */
  List<String> list() {
    List<String> runs = new ArrayList<>(insideSums.keySet());
    runs.addAll(named.keySet());
    return runs;
  }
}
