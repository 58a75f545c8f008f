package io.wordmill.cli.terminal;

import java.io.IOException;
import java.io.OutputStream;

/** Distinguishes a closed pipe, as after {@code head}, from a write that failed. */
public final class StandardOutput extends OutputStream {
  /** The reader has closed the pipe, which is not a failure. */
  public static final class ReaderGone extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final OutputStream descriptor;

  StandardOutput(OutputStream descriptor) {
    this.descriptor = descriptor;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      descriptor.write(bytes, offset, length);
    } catch (IOException e) {
      // Java gives no errno. The launcher's locale keeps this text in English.
      if ("Broken pipe".equals(e.getMessage())) {
        throw new ReaderGone();
      }
      throw new IOException("cannot write to standard output: " + e.getMessage(), e);
    }
  }
}
