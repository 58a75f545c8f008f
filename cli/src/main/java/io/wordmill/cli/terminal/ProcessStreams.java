package io.wordmill.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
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

  /** Takes the streams, with results going to the user's standard output. */
  public static Terminal claim() {
    Terminal usual = Terminal.claim();
    Integer results = Integer.getInteger("wordmill.results.fd");
    if (results == null) {
      return usual;
    }
    return new Terminal(
        new StandardOutput(new FileOutputStream(descriptor(results))),
        usual.err(),
        usual.outColumns(),
        usual.errColumns(),
        usual.hasColor());
  }

  /** Such a path must not be opened, as it leads to standard error here. */
  public static boolean isStandardOutput(String path) {
    return STANDARD_OUTPUT_PATHS.contains(path);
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
