package io.wordmill.formats.parquet;

import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A reason to refuse a file, from code that does not know the file's name or the row. */
final class UnreadableFile extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Reason reason;

  private UnreadableFile(Reason reason, String problem, @Nullable Throwable cause) {
    super(problem, cause);
    this.reason = reason;
  }

  static UnreadableFile damaged(String evidence) {
    return damaged(evidence, null);
  }

  static UnreadableFile damaged(String evidence, @Nullable Throwable cause) {
    return new UnreadableFile(
        Reason.InputDamaged,
        "is cut short or damaged ("
            + evidence
            + "): replace the file, or leave it out with "
            + Input.EXCLUDE,
        cause);
  }

  static void damagedUnless(boolean isSound, String evidence) {
    if (!isSound) {
      throw damaged(evidence);
    }
  }

  /** The library meets damage with all kinds of exceptions, whose messages are not shown. */
  static RuntimeException whileDecoding(Exception e) {
    return switch (e) {
      case UnreadableFile refusal -> refusal;
      case JobException refusal -> refusal;
      case UncheckedIOException fault -> fault;
      default -> damaged("a page cannot be decoded", e);
    };
  }

  /** A field of a footer or a page's header that a sound file has. */
  static <T> T required(@Nullable T field) {
    if (field == null) {
      throw damaged("its metadata is incomplete");
    }
    return field;
  }

  static UnreadableFile unsupported(String feature) {
    return new UnreadableFile(
        Reason.MalformedInput,
        "uses " + feature + ", which is not supported: write the file again without it",
        null);
  }

  static UnreadableFile pastLimit(String what, String limit, String remedy) {
    return new UnreadableFile(
        Reason.LimitExceeded, "has " + what + " past the limit of " + limit + ": " + remedy, null);
  }

  JobException at(String place) {
    return new JobException(reason, place + " " + getMessage(), this);
  }
}
