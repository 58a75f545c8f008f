package io.wordmill.engine.merge;

import java.io.IOException;
import java.io.InterruptedIOException;

/** Lets threads that merge different slices write their bytes in the order of the slices. */
public final class OrderedOutput {
  /** Takes bytes in order, from one thread at a time. */
  @FunctionalInterface
  public interface Target {
    void write(int partition, byte[] bytes, int length) throws IOException;
  }

  private final Target target;
  private int turn;

  public OrderedOutput(Target target) {
    this.target = target;
  }

  /** Waits until all earlier slices have finished, and writes. */
  public void write(int slice, int partition, byte[] bytes, int length) throws IOException {
    awaitTurn(slice);
    target.write(partition, bytes, length);
  }

  public synchronized void finish(int slice) throws IOException {
    awaitTurn(slice);
    turn++;
    notifyAll();
  }

  private synchronized void awaitTurn(int slice) throws InterruptedIOException {
    try {
      while (turn != slice) {
        wait();
      }
    } catch (InterruptedException _) {
      throw new InterruptedIOException("interrupted");
    }
  }
}
