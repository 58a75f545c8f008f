package io.wordmill.engine.spill;

import java.io.IOException;

/** A file of the work directory is not as it was written. */
public final class DamagedFileException extends IOException {
  private static final long serialVersionUID = 1;

  DamagedFileException(String path, String fault) {
    super(path + " is damaged: " + fault);
  }
}
