package io.wordmill.engine.text;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.spec.Counters;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The map function of a job: reads text and finds its words. */
public interface WordSource {
  /**
   * Feeds every word of the ranges to one of the sinks, on a thread per sink.
   *
   * @return the counters about text, such as lines; the caller counts files, bytes and words
   */
  Counters read(List<FileRange> ranges, List<? extends WordSink> sinks, Reading reading)
      throws IOException;

  /** What is left to do to each distinct word that {@link #read} gave. */
  Optional<WordFold> fold();

  /** Whether reading the same input again gives the same words, each with an amount of one. */
  default boolean isRepeatable() {
    return false;
  }

  /** Whether the planner may cut a file into ranges. */
  default boolean canCut(FileEntry file) {
    return FileRange.canCut(file);
  }

  /** Whether a file is skipped, as a README beside tables is. */
  default boolean isNote(FileEntry file) {
    return false;
  }

  /** Whether a file is lines of text, so that {@code allowGrowing} applies to it. */
  default boolean holdsLines(FileEntry file) {
    return true;
  }

  /**
   * Fails a job whose options fit none of its input, rather than give it an empty result.
   *
   * @param mapped the counters of all map tasks
   * @return those to report
   */
  default Counters check(Counters mapped) {
    return mapped;
  }
}
