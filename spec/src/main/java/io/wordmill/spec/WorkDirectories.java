package io.wordmill.spec;

/** Names the work directory of a run: a hidden sibling of its output. */
public final class WorkDirectories {
  public static final String PREFIX = ".wordmill-";

  private WorkDirectories() {}

  /** The name that a work directory was made from. */
  public static String runOf(String path) {
    return path.substring(path.lastIndexOf(PREFIX) + PREFIX.length());
  }

  public static String of(String outputPath, String run) {
    int end = outputPath.length();
    while (end > 0 && outputPath.charAt(end - 1) == '/') {
      end--;
    }
    return outputPath.substring(0, outputPath.lastIndexOf('/', end - 1) + 1) + PREFIX + run;
  }
}
