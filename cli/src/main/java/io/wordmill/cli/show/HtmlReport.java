package io.wordmill.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.wordmill.cli.terminal.Amounts;
import io.wordmill.cli.terminal.BarChart;
import io.wordmill.cli.terminal.CounterSummary;
import io.wordmill.cli.terminal.Text;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.storage.Locations;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One page with no script and nothing to fetch: the top words, the plot and the counters. */
record HtmlReport(String path, Counters counters, List<WordCount> top, Spectrum spectrum) {
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  String render() throws IOException {
    Map<String, String> slots =
        Map.of(
            "name", escaped(Locations.name(path)),
            "path", escaped(path),
            "figures", figures(),
            "words", wordRows(),
            "plot", RankPlot.svg(spectrum.steps()),
            "counters", counterRows());
    // One pass, so that a word which looks like a slot stays a word.
    try (InputStream page = requireNonNull(HtmlReport.class.getResourceAsStream("report.html"))) {
      return SLOT.matcher(new String(page.readAllBytes(), UTF_8))
          .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
    }
  }

  private String figures() {
    long words = counters.get(Counter.WORDS);
    long distinct = counters.get(Counter.DISTINCT_WORDS);
    long listed = counters.get(Counter.OUTPUT_WORDS);
    long inTop = top.stream().mapToLong(WordCount::count).sum();
    return figure(Amounts.count(words), "words")
        + figure(Amounts.count(distinct), "distinct")
        + (listed == distinct
            ? figure(Amounts.count(spectrum.wordsSeenOnce()), "seen only once")
            : figure(Amounts.count(listed), "kept in this output"))
        + figure(Amounts.percent(inTop, words), "covered by the top " + top.size());
  }

  private static String figure(String value, String caption) {
    return "<div><b>" + value + "</b>" + caption + "</div>\n";
  }

  private String wordRows() {
    StringBuilder rows = new StringBuilder();
    int rank = 0;
    for (WordCount word : top) {
      rows.append(
          """
          <tr><td class="rank">%d</td><td class="word"><bdi>%s</bdi></td><td>%s</td>\
          <td class="share">%s</td><td class="bar"><i style="width:%s"></i></td></tr>
          """
              .formatted(
                  ++rank,
                  escaped(BarChart.label(word)),
                  Amounts.count(word.count()),
                  Amounts.percent(word.count(), counters.get(Counter.WORDS)),
                  Amounts.percent(Math.max(0, word.count()), top.getFirst().count())));
    }
    return rows.toString();
  }

  private String counterRows() {
    StringBuilder rows = new StringBuilder();
    for (Counter counter : Counter.values()) {
      if (counters.get(counter) != 0) {
        rows.append(
            counterRow(
                CounterSummary.name(counter),
                CounterSummary.value(counter, counters.get(counter))));
      }
    }
    CounterSummary.ofMapper(counters)
        .forEach((name, amount) -> rows.append(counterRow(name, Amounts.count(amount))));
    return rows.toString();
  }

  private static String counterRow(String name, String value) {
    return "<tr><th scope=\"row\">" + escaped(name) + "</th><td>" + value + "</td></tr>\n";
  }

  /** For the text of an element. No attribute holds users' text. */
  private static String escaped(String text) {
    return Text.sanitize(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
