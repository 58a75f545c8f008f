package io.wordmill.spec;

/** Names the work directory of a run: a hidden sibling of its output. */
public final class WorkDirectories {
  public static final String PREFIX = ".wordmill-";

  private WorkDirectories() {}

  public static String of(String outputPath, String run) {
    int end = outputPath.length();
    while (end > 0 && outputPath.charAt(end - 1) == '/') {
      end--;
    }
    return outputPath.substring(0, outputPath.lastIndexOf('/', end - 1) + 1) + PREFIX + run;
  }
}
