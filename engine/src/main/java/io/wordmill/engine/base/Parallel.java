package io.wordmill.engine.base;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Fork and join on plain threads. The first failure interrupts the others and is rethrown. */
public final class Parallel {
  /** Work that is known by a number. */
  @FunctionalInterface
  public interface Task {
    void run(int index) throws IOException;
  }

  private Parallel() {}

  /** Runs tasks {@code 0..count-1}, started in that order, on at most that many threads. */
  public static void forEach(int count, int threads, Task task) throws IOException {
    AtomicInteger next = new AtomicInteger();
    run(
        Math.min(count, threads),
        _ -> {
          for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            stopIfInterrupted();
            task.run(index);
          }
        });
  }

  /** Runs the task once on each of so many threads, and waits for them all. */
  public static void run(int threads, Task task) throws IOException {
    if (threads == 1) {
      task.run(0);
      return;
    }
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int index = i;
      Runnable work =
          () -> {
            try {
              if (failure.get() == null) {
                task.run(index);
              }
            } catch (Throwable e) {
              abort(workers, failure, e);
            }
          };
      workers.add(Thread.ofPlatform().name("wordmill-" + i).daemon().unstarted(work));
    }
    workers.forEach(Thread::start);
    for (Thread worker : workers) {
      while (worker.isAlive()) {
        try {
          worker.join();
        } catch (InterruptedException e) {
          abort(workers, failure, new InterruptedIOException("interrupted"));
        }
      }
    }
    rethrow(failure.get());
  }

  /** Throws a failure that was kept for later, if there is one. */
  public static void rethrow(@Nullable Throwable cause) throws IOException {
    // Linking the switch takes milliseconds, which a small job that succeeds should not pay.
    if (cause == null) {
      return;
    }
    switch (cause) {
      case IOException e -> throw e;
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      default -> throw new IllegalStateException(cause);
    }
  }

  /** Long loops call this, so that one thread's failure ends the others soon. */
  public static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
  }

  private static void abort(
      List<Thread> workers, AtomicReference<@Nullable Throwable> failure, Throwable cause) {
    if (failure.compareAndSet(null, cause)) {
      workers.forEach(Thread::interrupt);
    }
  }
}
