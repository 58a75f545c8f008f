package io.wordmill.engine.plan;

import io.wordmill.engine.storage.FileEntry;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/**
 * Which files a job reads.
 *
 * @param asHadoop {@code **} is just {@code *}, and an input whose files are all skipped is empty
 * @param lacksColumn whether a file cannot have the column that holds the text
 */
public record InputRules(
    List<String> paths,
    List<String> exclude,
    boolean asHadoop,
    Outputs outputs,
    Predicate<FileEntry> lacksColumn) {
  /** The file by which an output of Wordmill is known. */
  public static final String SUMMARY_FILE = "_SUMMARY.json";

  /** Tells earlier outputs, which are not text, from other directories that hold a summary. */
  @FunctionalInterface
  public interface Outputs {
    boolean isRefused(String directory) throws IOException;
  }
}
