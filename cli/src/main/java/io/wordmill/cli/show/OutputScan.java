package io.wordmill.cli.show;

import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.merge.WordCounts;
import io.wordmill.engine.sort.MergeCursor;
import io.wordmill.spec.Counters;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pass over the words of an output, in byte order, which checks them against its summary. */
final class OutputScan implements Closeable {
  private final FinishedOutput output;
  private final PartMerger merger = new PartMerger();
  private boolean isOpen;
  private long words;
  private long distinct;

  OutputScan(FinishedOutput output) {
    this.output = output;
  }

  /** Returns the output's counters. */
  static Counters forEach(FinishedOutput output, WordCounts.Visitor visitor) throws IOException {
    try (OutputScan scan = new OutputScan(output)) {
      for (WordCount word = scan.next(); word != null; word = scan.next()) {
        visitor.accept(word);
      }
      return scan.finish();
    }
  }

  /** Returns null after the last word. */
  @Nullable WordCount next() throws IOException {
    if (!isOpen) {
      isOpen = true;
      merger.open(
          output.parts().stream().<PartMerger.Part>map(part -> () -> output.open(part)).toList());
    }
    WordCount word = merger.next();
    if (word != null) {
      words = MergeCursor.sum(words, word.count());
      distinct++;
    }
    return word;
  }

  /** Reads what is left, and returns the output's counters. */
  Counters finish() throws IOException {
    WordCount word = next();
    while (word != null) {
      word = next();
    }
    return output.verify(words, distinct);
  }

  @Override
  public void close() throws IOException {
    merger.close();
  }
}
