package io.wordmill.worker;

import io.wordmill.engine.job.Progress;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Raises an alarm once a task has sent no heartbeat for a while. */
final class StallWatch implements Progress {
  private volatile long lastHeartbeat = System.nanoTime();

  StallWatch(Duration timeout, Runnable alarm) {
    Thread.ofPlatform().name("stall-watch").daemon().start(() -> watch(timeout.toNanos(), alarm));
  }

  @Override
  public void begin(Step step, long totalBytes) {
    advance(0);
  }

  @Override
  public void advance(long bytes) {
    lastHeartbeat = System.nanoTime();
  }

  private void watch(long timeout, Runnable alarm) {
    for (long left = timeout; left > 0; left = timeout - (System.nanoTime() - lastHeartbeat)) {
      LockSupport.parkNanos(left);
    }
    alarm.run();
  }
}
