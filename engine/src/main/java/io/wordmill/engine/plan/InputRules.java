package io.wordmill.engine.plan;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/**
 * Which files a job reads.
 *
 * @param asHadoop {@code **} is just {@code *}, and an input whose files are all skipped is empty
 * @param isNote whether a file describes the tables beside it, and is none of them
 */
public record InputRules(
    List<String> paths,
    List<String> exclude,
    boolean asHadoop,
    Outputs outputs,
    Predicate<FileEntry> isNote) {
  /** The file by which an output of Wordmill is known. */
  public static final String SUMMARY_FILE = "_SUMMARY.json";

  public static JobException textLacksColumn(String path) {
    return new JobException(
        Reason.MalformedInput,
        "input "
            + path
            + " is read as text, whose columns are numbered from 1: for a named field, give "
            + Input.FORMAT
            + " or "
            + Input.JSON_FIELD
            + "; or leave the file out with "
            + Input.EXCLUDE);
  }

  /** Tells earlier outputs, which are not text, from other directories that hold a summary. */
  @FunctionalInterface
  public interface Outputs {
    boolean isRefused(String directory) throws IOException;
  }
}
