package io.wordmill.cli.terminal;

/** Horizontal bars, to an eighth of a column. */
public final class Bars {
  private static final String EIGHTHS = "▏▎▍▌▋▊▉";

  private Bars() {}

  /** A bar that fills that share of the columns. Any share above 0 is visible. */
  public static String filling(double share, int columns) {
    int eighths = (int) Math.ceil(Math.clamp(share, 0, 1) * columns * 8);
    String whole = "█".repeat(eighths / 8);
    return eighths % 8 == 0 ? whole : whole + EIGHTHS.charAt(eighths % 8 - 1);
  }

  /** A bar with the rest of its track, so always that many columns wide. */
  public static String gauge(long done, long total, int columns) {
    int filled = (int) (Math.min(1, (double) done / Math.max(total, 1)) * columns);
    return "█".repeat(filled) + "░".repeat(columns - filled);
  }
}
