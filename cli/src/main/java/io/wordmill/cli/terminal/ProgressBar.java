package io.wordmill.cli.terminal;

import io.wordmill.engine.job.Progress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a local job's progress, and formats it for a {@link LiveLine}. */
public final class ProgressBar implements Progress {
  private static final int COLUMNS = 24;

  private record Stretch(Step step, long total, long startNanos, AtomicLong done) {
    Stretch(Step step, long total) {
      this(step, total, System.nanoTime(), new AtomicLong());
    }
  }

  private volatile Stretch current = new Stretch(Step.PLAN, -1);

  @Override
  public void begin(Step step, long totalBytes) {
    current = new Stretch(step, totalBytes);
  }

  @Override
  public void advance(long bytes) {
    current.done().addAndGet(bytes);
  }

  public String line() {
    Stretch now = current;
    long done = now.done().get();
    if (now.step() == Step.MAP && now.total() <= 0 && done == 0) {
      // Somebody may be typing the input on this very line.
      return "";
    }
    double seconds = (System.nanoTime() - now.startNanos() + 1) / 1e9;
    return switch (now.step()) {
      case PLAN -> "Finding files";
      case MAP ->
          "Counting  "
              + amount(done, now.total())
              + ("  " + Amounts.bytes((long) (done / seconds)) + "/s")
              + timeLeft(done, now.total(), seconds);
      case REDUCE -> "Merging   " + amount(done, now.total());
    };
  }

  private static String amount(long done, long total) {
    return total <= 0
        ? Amounts.bytes(done)
        : Bars.gauge(done, total, COLUMNS)
            + Text.padLeft(Math.min(100, 100 * done / total) + "%", 5);
  }

  private static String timeLeft(long done, long total, double seconds) {
    if (done == 0 || done >= total || seconds < 1) {
      return "";
    }
    long left = (long) Math.ceil(seconds * (total - done) / done);
    return "  " + Amounts.time(Duration.ofSeconds(left)) + " left";
  }
}
