package io.wordmill.spec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** What went wrong, in words that are fit for a terminal, a status or an event. */
public record Failure(Reason reason, String message) {
  public static Failure of(Throwable error) {
    return switch (error) {
      case JobException known -> new Failure(known.reason(), String.valueOf(known.getMessage()));
      case UncheckedIOException wrapper when wrapper.getCause() != null -> of(wrapper.getCause());
      case AccessDeniedException denied ->
          new Failure(Reason.PermissionDenied, "permission denied: " + denied.getMessage());
      case NoSuchFileException missing ->
          new Failure(Reason.StorageFailed, "no such file or directory: " + missing.getMessage());
      case IOException io -> new Failure(Reason.StorageFailed, firstLine(io));
      case OutOfMemoryError _ ->
          new Failure(
              Reason.OutOfMemory,
              "out of memory: give the process more, or use fewer threads or a smaller top");
      // An unexpected message may quote the corpus, so only the place is reported.
      default -> new Failure(Reason.InternalError, "internal error: " + whereThrown(error));
    };
  }

  /** Hadoop puts the server's stack trace in the lines that follow. */
  public static String firstLine(Throwable error) {
    String message = error.getMessage();
    return message == null
        ? error.getClass().getSimpleName()
        : message.lines().findFirst().orElse("");
  }

  private static String whereThrown(Throwable error) {
    StackTraceElement[] frames = error.getStackTrace();
    return error.getClass().getName() + (frames.length == 0 ? "" : " in " + frames[0]);
  }
}
