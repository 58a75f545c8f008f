package io.wordmill.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.wordmill.cli.terminal.Amounts;
import io.wordmill.cli.terminal.RankedWord;
import io.wordmill.cli.terminal.Text;
import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.storage.Locations;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One page with no script and nothing to fetch: the ranked words, how they were counted, the plot
 * and the counters.
 *
 * @param other the output that this one is compared with, if any
 */
record HtmlReport(
    String title,
    FinishedOutput output,
    @Nullable FinishedOutput other,
    WordFilter filter,
    Counters counters,
    ReportGroups groups,
    Spectrum spectrum) {
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  /** A table with a longer word than this gets the page's whole width. */
  private static final int MAX_NARROW_COLUMNS = 24;

  static String name(FinishedOutput output) {
    return Locations.name(output.path());
  }

  String render() throws IOException {
    List<List<RankedWord>> kept = groups.kept();
    boolean hasLongWords =
        kept.stream()
            .flatMap(List::stream)
            .anyMatch(row -> Text.width(row.label()) > MAX_NARROW_COLUMNS);
    Map<String, String> slots =
        Map.of(
            "title", Html.escape(title),
            "subtitle", Html.escape(subtitle()),
            "figures", figures(kept),
            "layout", (output.isGrouped() ? "grouped" : "") + (hasLongWords ? " long" : ""),
            "words", words(kept),
            "facts", facts());
    // One pass, so that a word which looks like a slot stays a word.
    try (InputStream page = requireNonNull(HtmlReport.class.getResourceAsStream("report.html"))) {
      return SLOT.matcher(new String(page.readAllBytes(), UTF_8))
          .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
    }
  }

  private String subtitle() {
    String words = "words" + filter.description();
    String subject =
        other == null
            ? "The most frequent " + words + " in " + name(output)
            : "The " + words + " that set " + name(output) + " apart from " + name(other);
    return subject + (output.isGrouped() ? ", by group" : "");
  }

  private String figures(List<List<RankedWord>> kept) {
    long distinct = counters.get(Counter.DISTINCT_WORDS);
    String figures =
        Html.figure(
                Amounts.count(counters.get(Counter.WORDS)),
                other == null ? "words" : "words in " + name(output))
            + Html.figure(
                Amounts.count(distinct),
                output.isGrouped() ? "distinct within groups" : "distinct");
    if (other != null) {
      Summary summary = other.summary();
      long fresh = kept.stream().flatMap(List::stream).filter(RankedWord::isNew).count();
      return figures
          + (summary == null
              ? ""
              : Html.figure(
                  Amounts.count(summary.counters().get(Counter.WORDS)), "words in " + name(other)))
          + Html.figure(Amounts.count(fresh), "of those below are new");
    }
    figures +=
        output.isCut()
            ? Html.figure(Amounts.count(counters.get(Counter.OUTPUT_WORDS)), "kept in this output")
            : Html.figure(Amounts.count(spectrum.wordsSeenOnce()), "seen only once");
    if (output.isGrouped()) {
      return figures
          + Html.figure(Amounts.count(groups.count()), groups.count() == 1 ? "group" : "groups");
    }
    if (kept.isEmpty()) {
      return figures;
    }
    List<RankedWord> top = kept.getFirst();
    long inTop = top.stream().mapToLong(row -> row.key().count()).sum();
    return figures
        + Html.figure(
            Amounts.percent(inTop, top.getFirst().total()), "covered by the top " + top.size());
  }

  private String words(List<List<RankedWord>> kept) {
    if (kept.isEmpty()) {
      return "<section>" + Html.note("There are no words to list.") + "</section>\n";
    }
    StringBuilder page = new StringBuilder();
    int hidden = directoryLength(kept);
    for (List<RankedWord> rows : kept) {
      String heading = other == null ? "Most frequent words" : "Most distinctive words";
      page.append(
          "<section>\n<h2><bdi>%s</bdi>%s</h2>\n%s</section>\n"
              .formatted(
                  Html.escape(
                      output.isGrouped()
                          ? rows.getFirst().groupLabel().substring(hidden)
                          : heading),
                  output.isGrouped() && other == null && !output.isCut()
                      ? " <small>" + Amounts.count(rows.getFirst().total(), "word") + "</small>"
                      : "",
                  table(rows)));
    }
    return page + Html.note(explanation(kept));
  }

  /**
   * Groups by {@code @file} are absolute paths. This is the length of the directory that they
   * share.
   */
  private int directoryLength(List<List<RankedWord>> kept) {
    Provenance provenance = output.provenance();
    String first = kept.getFirst().getFirst().groupLabel();
    String last = kept.getLast().getFirst().groupLabel();
    if (provenance == null
        || !provenance.settings().getOrDefault(Input.GROUP_BY.field(), "").startsWith("@file")
        || !first.startsWith("/")) {
      return 0;
    }
    // The groups are sorted, so what the first and the last share, all do.
    int differsAt = Arrays.mismatch(first.toCharArray(), last.toCharArray());
    return first.lastIndexOf('/', (differsAt < 0 ? first.length() : differsAt) - 1) + 1;
  }

  private String table(List<RankedWord> rows) {
    List<String> titles =
        other == null ? List.of("count", "share") : List.of(name(output), name(other), "score");
    StringBuilder table =
        new StringBuilder("<table>\n<thead><tr><th>#</th><th class=\"word\">word</th>");
    titles.forEach(title -> table.append("<th>" + Html.escape(title) + "</th>"));
    table.append("<th></th></tr></thead>\n<tbody>\n");
    int rank = 0;
    for (RankedWord row : rows) {
      table.append(
          "<tr%s><td class=\"rank\">%d</td><td class=\"word\"><bdi>%s</bdi></td>"
              .formatted(row.isNew() ? " class=\"new\"" : "", ++rank, Html.escape(row.label())));
      row.figures().forEach(figure -> table.append("<td>" + Html.escape(figure) + "</td>"));
      double length = row.weight() > 0 ? 100 * row.weight() / rows.getFirst().weight() : 0;
      table.append(
          "<td class=\"bar\"><i style=\"width:" + Amounts.tenths(length) + "%\"></i></td></tr>\n");
    }
    return table + "</tbody>\n</table>\n";
  }

  private String explanation(List<List<RankedWord>> kept) {
    String which =
        groups.count() == kept.size()
            ? ""
            : "Of %s groups, these are the %d %s. "
                .formatted(
                    Amounts.count(groups.count()),
                    kept.size(),
                    other != null
                        ? "with the highest scores"
                        : output.isCut() ? "with the highest counts" : "largest");
    if (other != null) {
      return which
          + "The score is the log-likelihood (G²) of the difference between a word's shares of the two outputs. Above 15.1, p is below 0.0001.";
    }
    if (output.isGrouped()) {
      return which
          + (output.isCut()
              ? "There are no shares, since a top or a minimum count cut this output."
              : "A share is of the counted words of its group.");
    }
    long total = kept.getFirst().getFirst().total();
    return "A share is of all "
        + Amounts.count(total, "word")
        + (total == counters.get(Counter.WORDS)
            ? "."
            : ", including the stop words that were dropped.");
  }

  private String facts() {
    String counted = Html.facts("Counters", "facts", OutputFacts.counters(counters));
    if (other != null) {
      return settings(output) + settings(other) + counted;
    }
    return Html.facts("What was counted", "facts text", OutputFacts.settings(output))
        + "<section>\n<h2>Rank and frequency</h2>\n"
        + RankPlot.svg(spectrum.steps())
        + Html.note(
            "Every word in the output, on log scales. The dashed line is Zipf's law, by which the count falls as 1 / rank.")
        + "</section>\n"
        + counted;
  }

  private static String settings(FinishedOutput output) {
    return Html.facts(
        "How " + name(output) + " was counted", "facts text", OutputFacts.settings(output));
  }
}
