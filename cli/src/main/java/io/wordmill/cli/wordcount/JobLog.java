package io.wordmill.cli.wordcount;

import io.wordmill.engine.job.Progress;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The lines that Hadoop's client logs about a job, which scripts search for. */
final class JobLog implements Progress {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS", Locale.ROOT);
  private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Named(String name, Counter counter) {}

  private record Group(String name, List<Named> counters) {}

  /** Those of Hadoop's counters that do not depend on how it happens to buffer and combine. */
  private static final List<Group> GROUPS =
      List.of(
          new Group(
              "Map-Reduce Framework",
              List.of(
                  new Named("Map input records", Counter.LINES),
                  new Named("Map output records", Counter.WORDS),
                  new Named("Reduce input groups", Counter.DISTINCT_WORDS),
                  new Named("Reduce output records", Counter.OUTPUT_WORDS))),
          new Group(
              "File Input Format Counters ", List.of(new Named("Bytes Read", Counter.INPUT_BYTES))),
          new Group(
              "File Output Format Counters ",
              List.of(new Named("Bytes Written", Counter.OUTPUT_BYTES))));

  private final Consumer<String> lines;
  private final String job = "job_local" + ProcessHandle.current().pid() + "_0001";
  private Step step = Step.PLAN;
  private long total;
  private long done;
  private String shown = "";
  private long shownAt;

  JobLog(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public synchronized void begin(Step next, long totalBytes) {
    if (step == Step.PLAN && next != Step.PLAN) {
      info("Running job: " + job);
    }
    step = next;
    total = totalBytes;
    done = 0;
    show(0);
  }

  @Override
  public synchronized void advance(long bytes) {
    done += bytes;
    if (total > 0 && System.nanoTime() - shownAt >= PAUSE_NANOS) {
      show((int) Math.min(99, 100.0 * done / total));
    }
  }

  synchronized void succeeded(Counters counters) {
    step = Step.REDUCE;
    show(100);
    info("Job " + job + " completed successfully");
    info("Counters: " + GROUPS.stream().mapToInt(group -> group.counters.size()).sum());
    for (Group group : GROUPS) {
      lines.accept("\t" + group.name);
      for (Named named : group.counters) {
        lines.accept("\t\t" + named.name + "=" + counters.get(named.counter));
      }
    }
  }

  private void show(int percent) {
    String line =
        switch (step) {
          case PLAN -> "";
          case MAP -> " map " + percent + "% reduce 0%";
          case REDUCE -> " map 100% reduce " + percent + "%";
        };
    if (!line.equals(shown)) {
      info(line);
      shown = line;
      shownAt = System.nanoTime();
    }
  }

  private void info(String message) {
    String time = TIME.format(LocalDateTime.now(ZoneId.systemDefault()));
    lines.accept(time + " INFO mapreduce.Job: " + message);
  }
}
