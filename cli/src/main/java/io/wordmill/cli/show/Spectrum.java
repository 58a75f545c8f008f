package io.wordmill.cli.show;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many words have each count. N words have at most √(2N) different counts, so it is small. */
final class Spectrum {
  /** The words from one rank to another, which all have the same count. */
  record Step(long firstRank, long lastRank, long count) {}

  private final Map<Long, Long> wordsByCount = new HashMap<>();

  void add(long count) {
    wordsByCount.merge(count, 1L, Long::sum);
  }

  long wordsSeenOnce() {
    return wordsByCount.getOrDefault(1L, 0L);
  }

  /** From the highest count down. A Mapper's sums below 1 have no place on a log scale. */
  List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    long rank = 0;
    for (long count : wordsByCount.keySet().stream().sorted(Comparator.reverseOrder()).toList()) {
      if (count > 0) {
        long first = rank + 1;
        rank += wordsByCount.getOrDefault(count, 0L);
        steps.add(new Step(first, rank, count));
      }
    }
    return steps;
  }
}
