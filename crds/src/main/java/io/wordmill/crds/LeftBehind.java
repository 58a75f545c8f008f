package io.wordmill.crds;

import io.wordmill.spec.WorkDirectories;
import java.util.Optional;
import java.util.regex.Pattern;

/** The format of an entry in {@code status.leftBehind}: a path, then the cause in brackets. */
public final class LeftBehind {
  private static final Pattern RUN =
      Pattern.compile(Pattern.quote(WorkDirectories.PREFIX) + "([a-z0-9-]+) \\(");

  private LeftBehind() {}

  public static String entry(WorkDirectoryStatus directory, String cause) {
    return directory.path() + " (" + cause + ")";
  }

  /** The name of the run whose work directory the entry names. */
  public static Optional<String> runOf(String entry) {
    return RUN.matcher(entry).results().findFirst().map(match -> match.group(1));
  }
}
