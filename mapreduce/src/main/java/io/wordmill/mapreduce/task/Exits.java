package io.wordmill.mapreduce.task;

import static java.util.stream.Collectors.joining;

import io.wordmill.mapreduce.job.Report;
import io.wordmill.mapreduce.job.Report.State;
import java.util.Arrays;
import java.util.Optional;

/** For a shutdown hook: finds the step that called System.exit. */
public final class Exits {
  private Exits() {}

  /** The failure of the step that runs in this group, if one of its threads made the call. */
  public static Optional<Report> calledIn(ThreadGroup group) {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(thread -> group.parentOf(thread.getKey().getThreadGroup()))
        .map(
            thread ->
                Arrays.stream(thread.getValue())
                    .dropWhile(frame -> !isExit(frame))
                    .map(frame -> "\n\tat " + frame)
                    .collect(joining()))
        .filter(trace -> !trace.isEmpty())
        .findFirst()
        .map(trace -> Report.of(State.FAILED, "Error: the task called System.exit" + trace));
  }

  private static boolean isExit(StackTraceElement frame) {
    return frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit");
  }
}
