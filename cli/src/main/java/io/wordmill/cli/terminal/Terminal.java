package io.wordmill.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  static final int USUAL_COLUMNS = 80;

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

  /** Writes lines of results. The caller has sanitized any text from users. */
  public void print(List<String> lines) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      text.append(line).append('\n');
    }
    out.write(text.toString().getBytes(UTF_8));
  }

  /** Writes one line to standard error, whatever characters it holds. */
  public void tell(String line) {
    err.println(Text.sanitize(line));
  }

  /** Colours part of a result, where it is shown on a screen. */
  public String paint(Color color, String text) {
    return isScreen() && hasColor && !text.isEmpty() ? color.around(text) : text;
  }
}
