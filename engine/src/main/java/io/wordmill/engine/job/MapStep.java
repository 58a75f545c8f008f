package io.wordmill.engine.job;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.count.WordCounter;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.ReadMemory;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.text.WordFold;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/** The second step of a job: reads ranges into a counter per thread, and those into segments. */
public final class MapStep {
  private final JobContext context;
  private final List<WordCounter> counters = new ArrayList<>();
  private final SegmentSet segments;
  private final ReadMemory memory;
  private Counters totals = Counters.NONE;

  public MapStep(JobContext context, SegmentSet segments, int partitions) {
    this.context = context;
    this.segments = segments;
    this.memory = new ReadMemory(context.resources().memoryBytes(), this::shrinkTo);
    long budget = context.resources().workingBytesPerThread();
    HadoopPartitioner partitioner = context.partitioner(partitions);
    Optional<WordFold> fold = context.source().fold();
    for (int thread = 0; thread < context.resources().threads(); thread++) {
      if (context.spec().get(Tokenizer.ONCE_PER_RECORD)) {
        counters.add(WordCounter.oncePerRecord(segments, context.space(), partitioner, budget));
      } else if (fold.isPresent()) {
        counters.add(WordCounter.folding(fold.get(), segments, partitioner, budget));
      } else {
        counters.add(WordCounter.of(segments, partitioner, budget));
      }
    }
  }

  public void read(List<FileRange> ranges) throws IOException {
    LongAdder bytesRead = new LongAdder();
    Reading reading =
        new Reading(
            memory,
            bytes -> {
              bytesRead.add(bytes);
              context.progress().advance(bytes);
            });
    Counters text = context.source().read(ranges, counters, reading).plus(reading.counters());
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
    Resources rest = context.resources().atMost(bytes);
    segments.shrinkTo(rest.segmentBytes());
    for (WordCounter counter : counters) {
      counter.shrinkTo(rest.workingBytesPerThread());
    }
  }

  /** Leaves everything in the segments, and lets go of the tables. */
  public Counters finish() throws IOException {
    LongAdder words = new LongAdder();
    Parallel.run(counters.size(), thread -> words.add(counters.get(thread).finish()));
    if (context.spec().getOrNull(Tokenizer.STOP_WORDS) != null) {
      for (WordCounter counter : counters) {
        totals = totals.plus(Counter.STOP_WORDS, counter.stopWords());
      }
    }
    counters.clear();
    return totals.plus(Counter.WORDS, words.sum());
  }
}
