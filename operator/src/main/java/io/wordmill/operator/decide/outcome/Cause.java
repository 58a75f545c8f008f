package io.wordmill.operator.decide.outcome;

import io.wordmill.crds.Condition;

/** The reason for a run's state. The message is sanitized, as it may quote a file name. */
public record Cause(String reason, String message) {
  private static final int MESSAGE_CHARS = 1_500;

  public Cause {
    message = sanitize(message);
  }

  public static String sanitize(String text) {
    String safe = text.strip().replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    return safe.codePointCount(0, safe.length()) <= MESSAGE_CHARS
        ? safe
        : safe.substring(0, safe.offsetByCodePoints(0, MESSAGE_CHARS - 3)) + "...";
  }

  public static Cause of(Condition condition) {
    return new Cause(condition.reason(), condition.message());
  }
}
