package io.wordmill.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/**
 * The command's two streams. Results go to {@code out}, and everything else to {@code err}.
 *
 * @param outColumns the width of the screen that shows {@code out}, or 0 for a pipe or a file
 * @param errColumns the same for {@code err}
 */
public record Terminal(
    OutputStream out, PrintStream err, int outColumns, int errColumns, boolean hasColor) {
  private static final int USUAL_COLUMNS = 80;

  /** Takes the process's streams. Whatever a library prints from now on goes to standard error. */
  public static Terminal claim() {
    System.setOut(System.err);
    return new Terminal(
        new StandardOutput(new FileOutputStream(FileDescriptor.out)),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        columns("wordmill.columns.1"),
        columns("wordmill.columns.2"),
        System.getenv().getOrDefault("NO_COLOR", "").isEmpty());
  }

  /** The launcher sets the property for a terminal, though some do not know their width. */
  private static int columns(String property) {
    if (System.getProperty(property) == null) {
      return 0;
    }
    int columns = Integer.getInteger(property, 0);
    return columns > 0 ? columns : USUAL_COLUMNS;
  }

  /** The same streams, with no progress drawn. */
  public Terminal unwatched() {
    return new Terminal(out, err, outColumns, 0, hasColor);
  }

  public boolean isScreen() {
    return outColumns > 0;
  }

  /**
   * The stream for lists of words: exact bytes, except that a screen gets no control characters.
   */
  public OutputStream words() {
    return isScreen() ? new ScreenStream(out) : out;
  }

  /** The width to lay results out in. */
  public int width() {
    return isScreen() ? outColumns : USUAL_COLUMNS;
  }

  /** Writes lines of results. The caller has made any text from users harmless. */
  public void print(List<String> lines) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      text.append(line).append('\n');
    }
    out.write(text.toString().getBytes(UTF_8));
  }

  /** Writes one line to standard error, whatever characters it holds. */
  public void tell(String line) {
    err.println(Text.harmless(line));
  }

  /** Colours part of a result, where it is shown on a screen. */
  public String paint(Color color, String text) {
    return isScreen() && hasColor && !text.isEmpty() ? color.around(text) : text;
  }
}
