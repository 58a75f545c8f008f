package io.wordmill.e2e.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits for conditions. A test that promises a time says so with {@code atMost}. */
public final class Waiting {
  /** Far above what any step takes, so that a busy machine fails no test. */
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private Waiting() {}

  public static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(250))
        .pollInSameThread()
        // Other threads belong to other tests, and to the HDFS servers that they stop.
        .dontCatchUncaughtExceptions();
  }
}
