package io.wordmill.cli.show;

import io.wordmill.cli.terminal.RankedWord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Collects a report's rows. Of many groups, it keeps the largest, or those with the top scores. */
final class ReportGroups implements RankedWord.Visitor {
  private static final int MAX_GROUPS = 48;

  private record Group(long number, List<RankedWord> rows) {
    double size() {
      RankedWord first = rows.getFirst();
      return first.contrast() == null && first.total() > 0
          ? (double) first.total()
          : first.weight();
    }
  }

  private final PriorityQueue<Group> smallestFirst =
      new PriorityQueue<>(
          Comparator.comparingDouble(Group::size).thenComparingLong(group -> -group.number()));
  private List<RankedWord> current = List.of();
  private long groups;

  @Override
  public void accept(RankedWord row) {
    if (!current.isEmpty() && Arrays.equals(current.getFirst().groupPrefix(), row.groupPrefix())) {
      current.add(row);
      return;
    }
    current = new ArrayList<>(List.of(row));
    smallestFirst.add(new Group(groups++, current));
    if (smallestFirst.size() > MAX_GROUPS) {
      smallestFirst.remove();
    }
  }

  /** How many groups have rows, kept or not. */
  long count() {
    return groups;
  }

  /** The rows of each group that was kept, in the order of the output. */
  List<List<RankedWord>> kept() {
    return smallestFirst.stream()
        .sorted(Comparator.comparingLong(Group::number))
        .map(Group::rows)
        .toList();
  }
}
