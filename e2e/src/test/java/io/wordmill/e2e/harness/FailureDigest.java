package io.wordmill.e2e.harness;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * Writes a few lines for each failed test, which e2e/run prints last. JUnit's own feed has the
 * failure somewhere among thousands of lines, and a CI system may keep only the end.
 */
public final class FailureDigest implements TestExecutionListener {
  private static final Path FILE = OnCluster.Sandboxes.REPORTS.resolve("failures.txt");
  private static final int LONGEST_LINE = 900;

  private final Map<TestIdentifier, Map<String, String>> evidence = new ConcurrentHashMap<>();

  @Override
  public void reportingEntryPublished(TestIdentifier test, ReportEntry entry) {
    evidence.put(test, entry.getKeyValuePairs());
  }

  @Override
  public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() != TestExecutionResult.Status.FAILED) {
      return;
    }
    Throwable failure = result.getThrowable().orElseThrow();
    List<String> lines = new ArrayList<>();
    lines.add("FAILED: " + test.getDisplayName());
    lines.add(line("at", ownFrames(failure)));
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      lines.add(line("cause", cause.toString()));
    }
    evidence.getOrDefault(test, Map.of()).forEach((label, text) -> lines.add(line(label, text)));
    try {
      Files.write(FILE, lines, CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String ownFrames(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith("io.wordmill."))
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .collect(joining(", "));
  }

  /** Keeps both ends of a long text: what was expected comes first, and what happened last. */
  private static String line(String label, String text) {
    String flat = text.strip().replaceAll("\\s*\\R\\s*", " | ").replaceAll(" +", " ");
    if (flat.length() > LONGEST_LINE) {
      int head = LONGEST_LINE / 3;
      flat = flat.substring(0, head) + " ... " + flat.substring(flat.length() - 2 * head);
    }
    return "  " + label + ": " + flat;
  }
}
