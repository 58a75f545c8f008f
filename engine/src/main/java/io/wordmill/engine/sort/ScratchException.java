package io.wordmill.engine.sort;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A failure of the local scratch directory, as opposed to one of the job's storage. */
public final class ScratchException extends IOException {
  private static final long serialVersionUID = 1;

  public ScratchException(Path directory, IOException cause) {
    super("cannot use scratch files in " + directory + " " + explanation(cause), cause);
  }

  private static String explanation(IOException cause) {
    String reason =
        switch (cause) {
          case AccessDeniedException _ -> "Permission denied";
          case NoSuchFileException _ -> "No such directory";
          case FileSystemException other -> String.valueOf(other.getReason());
          default -> String.valueOf(cause.getMessage());
        };
    // Java gives no errno. The command and the worker run in a locale that keeps this in
    // English.
    String remedy =
        switch (reason) {
          case "No space left on device", "Disk quota exceeded" ->
              "free some space, set TMPDIR, or allow more memory";
          case "Too many open files" -> "raise the limit with ulimit -n";
          default -> "set TMPDIR to a directory that you can write to";
        };
    return "(" + reason + "): " + remedy;
  }
}
