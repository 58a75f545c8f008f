package io.wordmill.worker;

import io.wordmill.hadoop.mapper.ProcessGuard;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Json;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;

/** Runs the task that its argument and environment name. */
public final class Worker {
  /**
   * Keeps a report under the 4 KiB of a termination message, even if every character is escaped.
   */
  private static final int MAX_MESSAGE_CHARS = 600;

  private static final Path TERMINATION_LOG =
      Path.of(System.getProperty("wordmill.report", "/dev/termination-log"));

  private Worker() {}

  public static void main(String[] args) throws IOException {
    String json = System.getenv(Assignment.VARIABLE);
    if (args.length != 1 || json == null) {
      System.err.println("usage: " + Assignment.VARIABLE + "=JSON worker plan|map|reduce|clean");
      System.exit(2);
    }
    exit(run(args[0], Objects.requireNonNull(json)));
  }

  private static TaskReport run(String stageLabel, String json) {
    try {
      Stage stage = Stage.valueOf(stageLabel.toUpperCase(Locale.ROOT));
      Assignment assignment = Json.read(json, Assignment.class);
      int index = Integer.parseInt(System.getenv().getOrDefault("JOB_COMPLETION_INDEX", "0"));
      System.out.println("starting " + stage.label() + " " + index + " of run " + assignment.run());
      StallWatch watch =
          new StallWatch(
              Duration.ofSeconds(assignment.stallSeconds()), () -> exit(stalled(assignment)));
      ProcessGuard.reportExitsTo(failure -> exit(TaskReport.failed(failure)));
      return Assignments.run(assignment, stage, index, watch);
    } catch (Throwable e) {
      return TaskReport.failed(shortened(Failure.of(e)));
    }
  }

  private static TaskReport stalled(Assignment assignment) {
    return TaskReport.failed(
        new Failure(
            Reason.Stalled, "the task made no progress for " + assignment.stallSeconds() + " s"));
  }

  /** The cause is at the start of a message and the remedy at its end, so the middle gives way. */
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

  /** Halts, because all is durable by now, and Hadoop's shutdown hooks can wait on a dead HDFS. */
  private static synchronized void exit(TaskReport report) {
    String json = Json.write(report);
    System.out.println(json);
    try {
      Files.writeString(TERMINATION_LOG, json);
    } catch (IOException e) {
      System.err.println("cannot write the report: " + e);
    }
    Runtime.getRuntime().halt(report.exitCode());
  }
}
