package io.wordmill.engine.storage;

import java.io.IOException;

/** Storage has the file, but no good copy of some of its bytes. Reading again will not help. */
public final class DataLostException extends IOException {
  private static final long serialVersionUID = 1;

  public DataLostException(String message) {
    super(message);
  }
}
