package io.wordmill.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs other programs. One that fails or hangs is an exception that quotes its last words. */
public final class Shell {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(20);
  private static final int QUOTED_CHARS = 1500;

  private Shell() {}

  /** The words of a command: each part is one, or a list of them. */
  public static List<String> command(Object... parts) {
    return Stream.of(parts)
        .flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
        .map(Object::toString)
        .toList();
  }

  /** A script that stops at its first failure. Values reach it as $1, $2..., never as code. */
  public static List<String> bash(String script, Object... arguments) {
    return command("bash", "-euo", "pipefail", "-c", script, "bash", command(arguments));
  }

  /** A JVM of the harness's own JDK. */
  public static List<String> java(Object... arguments) {
    return command(
        Path.of(System.getProperty("java.home"), "bin", "java"),
        "--enable-native-access=ALL-UNNAMED",
        "--sun-misc-unsafe-memory-access=allow",
        command(arguments));
  }

  /** Returns what the command printed, on either stream. */
  public static String run(List<String> command) throws IOException {
    Path log = Files.createTempFile("bench", ".log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      process.getOutputStream().close();
      boolean ended = process.waitFor(TIME_LIMIT);
      String printed = new String(Files.readAllBytes(log), UTF_8);
      if (!ended || process.exitValue() != 0) {
        throw new IOException(
            "%s: %s%n%s"
                .formatted(
                    ended ? "exit code " + process.exitValue() : "out of time",
                    String.join(" ", command),
                    printed.substring(Math.max(0, printed.length() - QUOTED_CHARS))));
      }
      return printed;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(command.getFirst());
    } finally {
      end(process);
      Files.delete(log);
    }
  }

  /** Ends a process and those it started, if they still run. */
  public static void end(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
