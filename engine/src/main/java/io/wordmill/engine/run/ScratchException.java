package io.wordmill.engine.run;

import java.io.IOException;
import java.nio.file.Path;

/** A failure of the local scratch directory, as opposed to one of the job's storage. */
public final class ScratchException extends IOException {
  private static final long serialVersionUID = 1;

  ScratchException(Path directory, IOException cause) {
    super(
        "cannot use scratch files in "
            + directory
            + " ("
            + cause.getMessage()
            + "): free some space, set TMPDIR, or allow more memory",
        cause);
  }
}
