package io.wordmill.hadoop.mapper;

import io.wordmill.spec.Failure;
import io.wordmill.spec.Reason;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Keeps a Mapper from printing among the results, and from ending the process with success. */
public final class ProcessGuard implements AutoCloseable {
  private static volatile Consumer<Failure> reporter =
      failure -> System.err.println("wordmill: " + failure.message());

  private final PrintStream results = System.out;
  private final Thread exitWatch = new Thread(ProcessGuard::failIfMapperExits);

  ProcessGuard() {
    System.setOut(System.err);
    Runtime.getRuntime().addShutdownHook(exitWatch);
  }

  /** Sets who hears of a Mapper's exit, just before the process is halted. */
  public static void reportExitsTo(Consumer<Failure> newReporter) {
    reporter = newReporter;
  }

  @Override
  public void close() {
    System.setOut(results);
    try {
      Runtime.getRuntime().removeShutdownHook(exitWatch);
    } catch (IllegalStateException _) {
      // The process is already ending, and the hook is running.
    }
  }

  private static void failIfMapperExits() {
    if (Thread.getAllStackTraces().values().stream().anyMatch(ProcessGuard::isMapperExiting)) {
      reporter.accept(
          new Failure(
              Reason.MapperFailed, "the Mapper called System.exit before the count was complete"));
      Runtime.getRuntime().halt(1);
    }
  }

  private static boolean isMapperExiting(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .dropWhile(frame -> !frame.getClassName().equals("java.lang.Shutdown"))
        .anyMatch(frame -> UserClasses.NAME.equals(frame.getClassLoaderName()));
  }
}
