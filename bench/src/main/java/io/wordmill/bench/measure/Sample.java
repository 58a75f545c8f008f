package io.wordmill.bench.measure;

import static java.util.Comparator.comparingDouble;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run cost.
 *
 * @param usage absent for work that is spread over pods
 * @param phases where the seconds went, if that is known
 */
public record Sample(double seconds, @Nullable Usage usage, List<Phase> phases) {
  /** The CPU time of a process with its children, and the peak RSS of the largest of them. */
  public record Usage(double cpuSeconds, double peakMebibytes) {}

  /** One stretch of one stage of a run. */
  public record Phase(String stage, String name, double seconds) {}

  public static Sample since(long startNanos) {
    return new Sample((System.nanoTime() - startNanos) / 1e9, null, List.of());
  }

  /** The run of median time, or the slower of the middle two. */
  public static Sample median(List<Sample> runs) {
    return runs.stream().sorted(comparingDouble(Sample::seconds)).toList().get(runs.size() / 2);
  }
}
