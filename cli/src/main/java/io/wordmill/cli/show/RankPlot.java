package io.wordmill.cli.show;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Count against rank, on two log scales, as SVG. It holds numbers only, never a word. */
final class RankPlot {
  private static final int LEFT = 52;
  private static final int RIGHT = 500;
  private static final int TOP = 14;
  private static final int BOTTOM = 330;
  private static final String[] THOUSANDS = {"", "k", "M", "G", "T", "P", "E"};

  private final List<Spectrum.Step> steps;
  private final int rankDecades;
  private final int countDecades;

  private RankPlot(List<Spectrum.Step> steps) {
    this.steps = steps;
    this.rankDecades = decades(steps.getLast().lastRank());
    this.countDecades = decades(steps.getFirst().count());
  }

  static String svg(List<Spectrum.Step> steps) {
    return steps.isEmpty()
        ? "<p class=\"note\">There are no words.</p>"
        : new RankPlot(steps).svg();
  }

  private String svg() {
    long most = steps.getFirst().count();
    long zipfEnd = Math.min(most, steps.getLast().lastRank());
    String curve = curve();
    return """
    <svg viewBox="0 0 520 380" role="img" aria-label="Count against rank, on log scales">
    %s<polygon class="area" points="%d,%d %s %d,%d"/>
    <polyline class="zipf" points="%s %s"/>
    <polyline class="curve" points="%s"/>
    <text class="axis" x="%d" y="372" text-anchor="middle">rank</text>
    <text class="axis" transform="translate(12 %d) rotate(-90)" text-anchor="middle">count</text>
    </svg>"""
        .formatted(
            grid(),
            LEFT,
            BOTTOM,
            curve,
            x(log(steps.getLast().lastRank())),
            BOTTOM,
            point(1, most),
            point(zipfEnd, most / zipfEnd),
            curve,
            (LEFT + RIGHT) / 2,
            (TOP + BOTTOM) / 2);
  }

  /** Points that fall on one pixel are kept once, so the page stays small for any output. */
  private String curve() {
    Set<String> points = new LinkedHashSet<>();
    for (Spectrum.Step step : steps) {
      points.add(point(step.firstRank(), step.count()));
      points.add(point(step.lastRank(), step.count()));
    }
    return String.join(" ", points);
  }

  private String grid() {
    StringBuilder grid = new StringBuilder();
    for (int decade = 0; decade <= rankDecades; decade++) {
      grid.append(
          """
          <path class="grid" d="M%1$d %2$dV%3$d"/><text x="%1$d" y="%4$d" text-anchor="middle">%5$s</text>
          """
              .formatted(x(decade), TOP, BOTTOM, BOTTOM + 20, tick(decade)));
    }
    for (int decade = 0; decade <= countDecades; decade++) {
      grid.append(
          """
          <path class="grid" d="M%1$d %2$dH%3$d"/><text x="%4$d" y="%2$d" dy="4" text-anchor="end">%5$s</text>
          """
              .formatted(LEFT, y(decade), RIGHT, LEFT - 8, tick(decade)));
    }
    return grid.toString();
  }

  private String point(long rank, long count) {
    return x(log(rank)) + "," + y(log(count));
  }

  private long x(double decade) {
    return LEFT + Math.round((RIGHT - LEFT) * decade / rankDecades);
  }

  private long y(double decade) {
    return BOTTOM - Math.round((BOTTOM - TOP) * decade / countDecades);
  }

  private static int decades(long most) {
    return Math.max(1, (int) Math.ceil(log(most)));
  }

  private static double log(long amount) {
    return Math.log10((double) amount);
  }

  private static String tick(int decade) {
    return "1" + "0".repeat(decade % 3) + THOUSANDS[decade / 3];
  }
}
