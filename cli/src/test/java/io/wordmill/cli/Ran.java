package io.wordmill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** How a command ended. */
public record Ran(int code, String out, String err) {
  /** Runs the command in this JVM, with both streams piped. */
  public static Ran piped(Object... arguments) {
    return onScreen(0, arguments);
  }

  /** Runs it with standard output on a screen without colour. */
  public static Ran onScreen(int columns, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code =
        Main.run(
            new Terminal(out, new PrintStream(err, true, UTF_8), columns, 0, false),
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Ran(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Standard output, of a command that must have succeeded. */
  public String results() {
    assertThat(code).as(err).isZero();
    return out;
  }

  /** Standard error, of a command that must have ended with this code and no stack trace. */
  public String complaint(int expectedCode) {
    assertThat(code).as(err).isEqualTo(expectedCode);
    assertThat(err).doesNotContain("\tat ", "Exception", "internal error");
    return err;
  }
}
