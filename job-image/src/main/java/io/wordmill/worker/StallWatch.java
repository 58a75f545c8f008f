package io.wordmill.worker;

import io.wordmill.engine.job.Progress;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Raises an alarm once a task has shown no sign of life for a while. */
final class StallWatch implements Progress {
  private volatile long lastSign = System.nanoTime();

  StallWatch(Duration patience, Runnable alarm) {
    Thread.ofPlatform().name("stall-watch").daemon().start(() -> watch(patience.toNanos(), alarm));
  }

  @Override
  public void begin(Step step, long totalBytes) {
    advance(0);
  }

  @Override
  public void advance(long bytes) {
    lastSign = System.nanoTime();
  }

  private void watch(long patience, Runnable alarm) {
    for (long left = patience; left > 0; left = patience - (System.nanoTime() - lastSign)) {
      LockSupport.parkNanos(left);
    }
    alarm.run();
  }
}
