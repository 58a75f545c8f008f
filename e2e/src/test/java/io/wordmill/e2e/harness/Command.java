package io.wordmill.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program that has run to its end, from the project's root. */
public record Command(List<String> words, int exitCode, String out, String err) {

  static Command run(Map<String, String> environment, String input, List<String> words) {
    try {
      Path in = Files.writeString(Files.createTempFile("e2e", ".in"), input);
      Path out = Files.createTempFile("e2e", ".out");
      Path err = Files.createTempFile("e2e", ".err");
      ProcessBuilder builder = new ProcessBuilder(words);
      builder.environment().putAll(environment);
      builder.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
      Process process = builder.start();
      try {
        return new Command(words, process.waitFor(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly();
        for (Path file : List.of(in, out, err)) {
          Files.delete(file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("interrupted while waiting for " + words, e);
    }
  }

  /** Fails the test unless the exit code was 0. */
  public Command succeeded() {
    assertThat(exitCode).as("exit code of %s, which printed:%n%s%s", words, out, err).isZero();
    return this;
  }
}
