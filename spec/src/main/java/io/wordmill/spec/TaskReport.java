package io.wordmill.spec;

import org.jspecify.annotations.Nullable;

/**
 * What a worker leaves in its termination message, as JSON. It is a copy of what is in storage, so
 * a task that is run again gives the same report.
 *
 * @param splits how many map tasks the run has; set by the planner
 * @param partitions how many reduce tasks the run has; set by the planner
 * @param counters the task's own, or the whole job's once {@code committed}
 * @param committed the output is published
 * @param leftBehind why the work directory could not be removed after the commit, if so
 * @param firstSkippedFile one of the {@link Counter#SKIPPED_FILES}; set by the planner, and once
 *     {@code committed}
 */
public record TaskReport(
    int splits,
    int partitions,
    Counters counters,
    boolean committed,
    @Nullable Failure failure,
    @Nullable String leftBehind,
    @Nullable String firstSkippedFile) {

  /** Another attempt may succeed. */
  public static final int EXIT_RETRY = 1;

  /** No other attempt would succeed. The JVM itself never exits with this code. */
  public static final int EXIT_PERMANENT = 42;

  /** Leaves room for the counters in a termination message, even if every character is escaped. */
  private static final int MAX_TEXT_CHARS = 200;

  public TaskReport {
    leftBehind = endOf(leftBehind);
    firstSkippedFile = endOf(firstSkippedFile);
  }

  public TaskReport(
      int splits, int partitions, Counters counters, boolean committed, @Nullable Failure failure) {
    this(splits, partitions, counters, committed, failure, null, null);
  }

  public static TaskReport of(Counters counters) {
    return new TaskReport(0, 0, counters.builtIn(), false, null);
  }

  public static TaskReport failed(Failure failure) {
    return new TaskReport(0, 0, Counters.NONE, false, failure);
  }

  public int exitCode() {
    if (failure == null) {
      return 0;
    }
    return failure.reason().isPermanent() ? EXIT_PERMANENT : EXIT_RETRY;
  }

  /** A path ends with the file's name, and a cause with what went wrong. */
  private static @Nullable String endOf(@Nullable String text) {
    if (text == null || text.codePointCount(0, text.length()) <= MAX_TEXT_CHARS) {
      return text;
    }
    return "…" + text.substring(text.offsetByCodePoints(text.length(), 1 - MAX_TEXT_CHARS));
  }
}
