package io.wordmill.hadoop.mapper;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Describes what a Mapper threw: its type, the line of the user's code, and the place in the input.
 */
final class MapperFailures {
  private static final int QUOTED_CHARS = 300;

  /** A chain of causes may be a loop. */
  private static final int MAX_CAUSES = 100;

  private MapperFailures() {}

  /**
   * @param mayQuote whether the exception's own message may be shown; it often holds corpus text
   */
  static JobException of(String mapperName, String place, Throwable thrown, boolean mayQuote) {
    Throwable error = thrown;
    while ((error instanceof InvocationTargetException
            || error instanceof ExceptionInInitializerError)
        && error.getCause() != null) {
      error = error.getCause();
    }
    if (error instanceof OutOfMemoryError outOfMemory) {
      throw outOfMemory;
    }
    String frame =
        Arrays.stream(error.getStackTrace())
            .filter(element -> UserClasses.NAME.equals(element.getClassLoaderName()))
            .findFirst()
            .map(MapperFailures::describe)
            .orElse("");
    return new JobException(
        isIoFailure(error) ? Reason.StorageFailed : Reason.MapperFailed,
        mapperName
            + " threw "
            + error.getClass().getName()
            + frame
            + ", "
            + place
            + explanation(error, mayQuote),
        error);
  }

  /** Another attempt may succeed, as when a side file's server was down. Mappers often wrap it. */
  private static boolean isIoFailure(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .anyMatch(IOException.class::isInstance);
  }

  private static String describe(StackTraceElement frame) {
    return " in %s (%s:%d)"
        .formatted(frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  /** The JVM's own complaints about classes hold only their names. */
  private static String explanation(Throwable error, boolean mayQuote) {
    String message = error.getMessage() == null ? "" : error.getMessage();
    String line = message.lines().findFirst().orElse("");
    String quoted = ": " + line.substring(0, Math.min(line.length(), QUOTED_CHARS));
    if (error instanceof NoClassDefFoundError) {
      return quoted + " is missing: put it in the jar, or its jar in the jar's lib/";
    }
    if (error instanceof ClassCastException && line.startsWith("class org.apache.hadoop.io.")) {
      return quoted.replaceFirst(" \\(.*", "")
          + ": a Mapper is given a LongWritable key and a Text value";
    }
    if (line.isEmpty()) {
      return "";
    }
    return mayQuote || error instanceof LinkageError
        ? quoted
        : "; `wordmill count` shows its message, which may hold text of the input";
  }
}
