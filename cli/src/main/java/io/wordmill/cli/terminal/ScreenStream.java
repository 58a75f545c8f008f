package io.wordmill.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Passes lines of UTF-8 to a screen, with every control but tab and LF spelled out. */
final class ScreenStream extends OutputStream {
  private final OutputStream screen;
  private final ByteArrayOutputStream field = new ByteArrayOutputStream();

  ScreenStream(OutputStream screen) {
    this.screen = new BufferedOutputStream(screen);
  }

  @Override
  public void write(int value) throws IOException {
    if (value == '\t' || value == '\n') {
      screen.write(Text.sanitize(field.toString(UTF_8)).getBytes(UTF_8));
      screen.write(value);
      field.reset();
    } else {
      field.write(value);
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int i = offset; i < offset + length; i++) {
      write(bytes[i]);
    }
    screen.flush();
  }
}
