package io.wordmill.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Set;

/**
 * The streams of a process that the launcher started.
 *
 * <p>The JVM, debuggers and agents write to descriptor 1 as they please. So the launcher points
 * that at standard error, and passes the user's standard output under another number.
 */
public final class ProcessStreams {
  private static final Set<String> STANDARD_OUTPUT_PATHS =
      Set.of("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1");

  private ProcessStreams() {}

  /** Takes the streams. Whatever a library prints from now on goes to standard error. */
  public static Terminal claim() {
    System.setOut(System.err);
    Integer results = Integer.getInteger("wordmill.results.fd");
    return new Terminal(
        new StandardOutput(
            new FileOutputStream(results == null ? FileDescriptor.out : descriptor(results))),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        columns("wordmill.columns.1"),
        columns("wordmill.columns.2"),
        System.getenv().getOrDefault("NO_COLOR", "").isEmpty());
  }

  /** Such a path must not be opened, as it leads to standard error here. */
  public static boolean isStandardOutput(String path) {
    return STANDARD_OUTPUT_PATHS.contains(path);
  }

  /** The launcher sets the property for a terminal, though some do not know their width. */
  private static int columns(String property) {
    if (System.getProperty(property) == null) {
      return 0;
    }
    int columns = Integer.getInteger(property, 0);
    return columns > 0 ? columns : Terminal.USUAL_COLUMNS;
  }

  /** Java has no API for this. Opening /dev/fd/N fails on a socket, and loses a file's offset. */
  private static FileDescriptor descriptor(int number) {
    try {
      // Core reflection would generate classes that the AOT cache cannot hold, which takes 6 ms.
      return (FileDescriptor)
          MethodHandles.privateLookupIn(FileDescriptor.class, MethodHandles.lookup())
              .findConstructor(FileDescriptor.class, MethodType.methodType(void.class, int.class))
              .invokeExact(number);
    } catch (Throwable e) {
      throw new LinkageError("this JVM cannot make a FileDescriptor from a number", e);
    }
  }
}
