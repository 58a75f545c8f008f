package io.wordmill.spec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** How a worker's process ends: with its report as the pod's termination message. */
public final class Termination {
  /**
   * Keeps a report under the 4 KiB of a termination message, even if every character is escaped.
   */
  private static final int MAX_MESSAGE_CHARS = 600;

  private static final Path LOG =
      Path.of(System.getProperty("wordmill.report", "/dev/termination-log"));

  private Termination() {}

  /** Halts, because all is durable by now, and Hadoop's shutdown hooks can wait on a dead HDFS. */
  public static synchronized void exit(TaskReport report) {
    String json =
        Json.write(
            report.failure() == null ? report : TaskReport.failed(shortened(report.failure())));
    System.out.println(json);
    try {
      Files.writeString(LOG, json);
    } catch (IOException e) {
      System.err.println("cannot write the report: " + e);
    }
    Runtime.getRuntime().halt(report.exitCode());
  }

  /** Cuts the middle, as the cause is at the start of a message and the remedy at its end. */
  private static Failure shortened(Failure failure) {
    int[] text = failure.message().codePoints().toArray();
    int half = MAX_MESSAGE_CHARS / 2;
    if (text.length <= MAX_MESSAGE_CHARS) {
      return failure;
    }
    return new Failure(
        failure.reason(),
        new String(text, 0, half) + "…" + new String(text, text.length - half, half));
  }
}
