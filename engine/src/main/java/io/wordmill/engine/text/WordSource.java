package io.wordmill.engine.text;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Reading;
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
}
