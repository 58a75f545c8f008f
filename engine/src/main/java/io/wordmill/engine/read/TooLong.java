package io.wordmill.engine.read;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;

/** The refusals of words and lines that are past their limits. */
public final class TooLong {
  private TooLong() {}

  public static JobException word(String where) {
    return new JobException(
        Reason.LimitExceeded,
        "a word "
            + where
            + " is longer than the limit of "
            + (Limits.WORD_BYTES >> 20)
            + " MiB: check that the file is text, and that the tokenizer suits it");
  }

  static JobException line(Place place) {
    return new JobException(
        Reason.LimitExceeded,
        "a line in "
            + place
            + " is longer than the limit of "
            + (Limits.LINE_BYTES >> 20)
            + " MiB: break it up, or set input.recordDelimiter to what ends its records");
  }
}
