package io.wordmill.engine.job;

import io.wordmill.engine.count.WordCounter;
import io.wordmill.engine.count.WordFold;
import io.wordmill.engine.input.ReadMemory;
import io.wordmill.engine.input.Reading;
import io.wordmill.engine.merge.RunSet;
import io.wordmill.engine.parallel.Parallel;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/** The map side of a job or task: reads ranges into a counter per thread, and those into runs. */
final class Counting {
  private final Engine engine;
  private final List<WordCounter> counters = new ArrayList<>();
  private final RunSet runs;
  private final ReadMemory memory;
  private Counters totals = Counters.NONE;

  Counting(Engine engine, RunSet runs, int partitions) {
    this.engine = engine;
    this.runs = runs;
    this.memory = new ReadMemory(engine.resources().memoryBytes(), this::shrinkTo);
    long budget = engine.resources().workingBytesPerThread();
    Optional<WordFold> fold = engine.source().fold();
    for (int thread = 0; thread < engine.resources().threads(); thread++) {
      counters.add(
          fold.isPresent()
              ? WordCounter.folding(fold.get(), runs, partitions, budget)
              : WordCounter.of(runs, partitions, budget));
    }
  }

  void read(List<FileRange> ranges) throws IOException {
    LongAdder bytesRead = new LongAdder();
    Reading reading =
        new Reading(
            memory,
            bytes -> {
              bytesRead.add(bytes);
              engine.progress().advance(bytes);
            });
    Counters text = engine.source().read(ranges, counters, reading).plus(reading.counters());
    long files = 0;
    long bytes = 0;
    boolean hasPipe = false;
    for (FileRange range : ranges) {
      files += range.start() == 0 ? 1 : 0;
      bytes += range.length();
      hasPipe |= range.file().isPipe();
    }
    totals =
        totals
            .plus(text)
            .plus(Counter.INPUT_FILES, files)
            .plus(Counter.INPUT_BYTES, hasPipe ? bytesRead.sum() : bytes);
  }

  /** Makes room for a long line or a decoder's window. */
  private void shrinkTo(long bytes) throws IOException {
    Resources rest = engine.resources().atMost(bytes);
    runs.shrinkTo(rest.runBytes());
    for (WordCounter counter : counters) {
      counter.shrinkTo(rest.workingBytesPerThread());
    }
  }

  /** Leaves everything in the runs, and lets go of the tables. */
  Counters finish() throws IOException {
    LongAdder words = new LongAdder();
    Parallel.run(counters.size(), thread -> words.add(counters.get(thread).finish()));
    if (engine.spec().getOrNull(Tokenizer.STOP_WORDS) != null) {
      for (WordCounter counter : counters) {
        totals = totals.plus(Counter.STOP_WORDS, counter.stopWords());
      }
    }
    counters.clear();
    return totals.plus(Counter.WORDS, words.sum());
  }
}
