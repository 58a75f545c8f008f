package io.wordmill.cli.terminal;

import java.time.Duration;

/** Numbers for people. They avoid {@code String.format}, whose locale data is slow to load. */
public final class Amounts {
  private static final String[] BYTE_UNITS = {"kB", "MB", "GB", "TB", "PB", "EB"};

  private Amounts() {}

  /** As in {@code 1,234,567}. */
  public static String count(long count) {
    StringBuilder text = new StringBuilder(Long.toString(count));
    for (int i = text.length() - 3; i > (count < 0 ? 1 : 0); i -= 3) {
      text.insert(i, ',');
    }
    return text.toString();
  }

  /** As in {@code 1 file} and {@code 2 files}. */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** As in {@code 12 bytes} and {@code 1.3 GB}. */
  public static String bytes(long bytes) {
    if (bytes < 1000) {
      return count(bytes, "byte");
    }
    int unit = 0;
    double amount = bytes / 1000.0;
    for (; amount >= 999.95; amount /= 1000) {
      unit++;
    }
    return tenths(amount) + " " + BYTE_UNITS[unit];
  }

  /** As in {@code 85 ms}, {@code 4.2 s}, {@code 3 min 20 s} and {@code 2 h 5 min}. */
  public static String time(Duration time) {
    long millis = time.toMillis();
    if (millis < 1000) {
      return millis + " ms";
    }
    if (millis < 60_000) {
      return (millis % 1000 == 0 ? Long.toString(millis / 1000) : tenths(millis / 1000.0)) + " s";
    }
    return time.toHours() == 0
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : time.toHours() + " h " + time.toMinutesPart() + " min";
  }

  /** As in {@code 12.5%}. */
  public static String percent(long part, long whole) {
    return tenths(100.0 * part / Math.max(whole, 1)) + "%";
  }

  /** As in {@code 12.5}. */
  public static String tenths(double amount) {
    long tenths = Math.round(amount * 10);
    return tenths / 10 + "." + tenths % 10;
  }
}
