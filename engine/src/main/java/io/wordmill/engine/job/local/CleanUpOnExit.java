package io.wordmill.engine.job.local;

/** Runs the command's clean-up when it is closed, or from a shutdown hook, as after Ctrl-C. */
final class CleanUpOnExit implements AutoCloseable {
  private final Runnable cleanUp;
  private final Thread shutdownHook;

  CleanUpOnExit(Runnable cleanUp) {
    this.cleanUp = cleanUp;
    this.shutdownHook = new Thread(cleanUp, "wordmill-clean-up");
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  @Override
  public void close() {
    try {
      cleanUp.run();
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(shutdownHook);
      } catch (IllegalStateException _) {
        // The JVM is stopping, and the hook has run or is running.
      }
    }
  }
}
