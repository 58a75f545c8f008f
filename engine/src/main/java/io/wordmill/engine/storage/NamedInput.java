package io.wordmill.engine.storage;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A local stream whose failures name their file, which the operating system's do not. */
final class NamedInput extends FilterInputStream {
  private final String name;

  NamedInput(InputStream in, String name) {
    super(in);
    this.name = name;
  }

  @Override
  public int read() throws IOException {
    try {
      return in.read();
    } catch (IOException e) {
      throw named(e);
    }
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    try {
      return in.read(into, at, length);
    } catch (IOException e) {
      throw named(e);
    }
  }

  private IOException named(IOException cause) {
    return new IOException("cannot read " + name + ": " + cause.getMessage(), cause);
  }
}
