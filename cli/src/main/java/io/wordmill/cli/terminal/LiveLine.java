package io.wordmill.cli.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.function.Supplier;

/** A line of standard error that is redrawn until it is closed. Off a screen it shows nothing. */
public final class LiveLine implements AutoCloseable {
  /** Also the wait before the first drawing, so a quick job shows no line at all. */
  private static final Duration INTERVAL = Duration.ofMillis(200);

  private static final String ERASE_REST = "\033[K";

  private final Terminal terminal;
  private boolean isDrawn;
  private boolean isClosed;

  private LiveLine(Terminal terminal) {
    this.terminal = terminal;
  }

  /** The supplier is asked from another thread. */
  public static LiveLine show(Terminal terminal, Supplier<String> text) {
    LiveLine line = new LiveLine(terminal);
    if (terminal.errColumns() > 0) {
      Thread.ofPlatform().name("wordmill-progress").daemon().start(() -> line.redraw(text));
    }
    return line;
  }

  /** Writes a line that stays, above this one. */
  public synchronized void tell(String line) {
    erase();
    terminal.tell(line);
  }

  /** A stream whose first write closes this line, as results may reach the same screen. */
  public OutputStream closedBy(OutputStream results) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        LiveLine.this.close();
        results.write(bytes, offset, length);
      }
    };
  }

  @Override
  public synchronized void close() {
    erase();
    isClosed = true;
  }

  private void redraw(Supplier<String> text) {
    try {
      do {
        Thread.sleep(INTERVAL);
      } while (draw(text.get()));
    } catch (InterruptedException _) {
      close();
    }
  }

  private synchronized boolean draw(String text) {
    if (text.isEmpty()) {
      erase();
    } else if (!isClosed) {
      // A line that reached the last column would wrap, and could not be erased.
      String fitted = Text.cut(Text.sanitize(text), terminal.errColumns() - 1);
      terminal.err().print("\r" + fitted + ERASE_REST);
      isDrawn = true;
    }
    return !isClosed;
  }

  private void erase() {
    if (isDrawn) {
      terminal.err().print("\r" + ERASE_REST);
      isDrawn = false;
    }
  }
}
