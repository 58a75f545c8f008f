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

  static JobException of(Boundaries boundaries, Place place) {
    if (boundaries.longest() == Limits.WORD_BYTES) {
      return word("in " + place);
    }
    return switch (boundaries) {
      case JsonValues _ ->
          record(
              "a JSON record in " + place,
              "write the records as JSON Lines, or as one top-level array");
      case Paragraphs _ ->
          record("a paragraph in " + place, "check that blank lines divide the text");
      case Records.WholeFile _ ->
          record(
              place.path(),
              "a file record is held in memory to test its text or columns, or to skip it");
      default ->
          record(
              "the record in " + place,
              "break it up, or set input.recordDelimiter to what ends its records");
    };
  }

  public static JobException record(String which, String remedy) {
    return new JobException(
        Reason.LimitExceeded,
        which + " is longer than the limit of " + (Limits.LINE_BYTES >> 20) + " MiB: " + remedy);
  }
}
