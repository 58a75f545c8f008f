package io.wordmill.operator.decide;

import io.wordmill.crds.Condition;

/**
 * Why a run stands where it does. The message may quote a file name, so it is made safe to print.
 */
record Cause(String reason, String message) {
  private static final int MESSAGE_CHARS = 1_500;

  Cause {
    message = message.strip().replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    if (message.codePointCount(0, message.length()) > MESSAGE_CHARS) {
      message = message.substring(0, message.offsetByCodePoints(0, MESSAGE_CHARS - 3)) + "...";
    }
  }

  static Cause of(Condition condition) {
    return new Cause(condition.reason(), condition.message());
  }
}
