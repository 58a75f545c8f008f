package io.wordmill.engine.job;

import io.wordmill.engine.commit.WorkDirectory;
import java.io.Closeable;
import java.io.IOException;

/** Removes the command's work directory when it is closed, or when the JVM is told to stop. */
final class Removal implements Closeable {
  private final WorkDirectory work;
  private final Thread onExit = new Thread(this::removeOnExit, "wordmill-removal");

  Removal(WorkDirectory work) {
    this.work = work;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  @Override
  public void close() throws IOException {
    try {
      work.remove();
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(onExit);
      } catch (IllegalStateException _) {
        // The JVM is stopping, and the hook has run or is running.
      }
    }
  }

  private void removeOnExit() {
    try {
      work.remove();
    } catch (IOException _) {
      // The next run removes what is left.
    }
  }
}
