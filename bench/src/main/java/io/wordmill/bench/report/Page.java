package io.wordmill.bench.report;

import static java.util.stream.Collectors.joining;

import io.wordmill.bench.rows.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills each {@code <!-- bench:NAME -->} block of the performance page and the targets page from
 * the results.
 */
public final class Page {
  private static final Pattern BLOCK =
      Pattern.compile("(<!-- bench:(\\S+) -->\n).*?(<!-- /bench -->)", Pattern.DOTALL);
  static final List<String> PAGES = List.of("docs/performance.md", "bench/README.md");
  static final String CHART = "docs/performance.svg";
  private static final List<String> CHARTED = List.of("inputs", "hdfs", "cluster");

  private Page() {}

  public static void redraw(Path root, Results results) throws IOException {
    for (String name : PAGES) {
      Files.writeString(root.resolve(name), filled(Files.readString(root.resolve(name)), results));
    }
    Files.writeString(root.resolve(CHART), Chart.of(Group.select(CHARTED), results));
  }

  static String filled(String page, Results results) {
    return BLOCK
        .matcher(page)
        .replaceAll(block -> "$1" + Matcher.quoteReplacement(draw(block.group(2), results)) + "$3");
  }

  private static String draw(String name, Results results) {
    if (name.equals("machine")) {
      return results.all().stream()
          .map(result -> "Measured on " + result.machine() + ".\n")
          .distinct()
          .collect(joining());
    }
    if (name.startsWith("phases:")) {
      return results.of(name.replace("phases:", "")).map(Table::phases).orElse("Not measured.\n");
    }
    if (name.equals("targets")) {
      return Table.targets(
          Group.ALL.stream().flatMap(group -> group.rows().stream()).toList(), results);
    }
    return Table.figures(Group.select(List.of(name)), results);
  }
}
