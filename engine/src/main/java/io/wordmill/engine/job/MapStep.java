package io.wordmill.engine.job;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.count.WordCounter;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.ReadMemory;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.text.WordFold;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The second step of a job: counts the words of ranges, and sorts them. */
public final class MapStep {
  private final JobContext context;
  private @Nullable WordCounter counter;
  private final SegmentSet segments;
  private final ReadMemory memory;
  private final LongAdder bytesRead = new LongAdder();
  private @Nullable SortedWords words;
  private Counters totals = Counters.NONE;

  public MapStep(JobContext context, WordCounter.Target target) {
    this(context, target.segments(), counterFor(context, target));
  }

  public MapStep(JobContext context, SegmentSet segments, WordCounter counter) {
    this.context = context;
    this.segments = segments;
    this.counter = counter;
    this.memory = new ReadMemory(context.resources().memoryBytes(), this::shrinkTo);
  }

  private static WordCounter counterFor(JobContext context, WordCounter.Target target) {
    long budget = context.resources().workingBytes();
    int threads = context.resources().threads();
    if (context.spec().get(Tokenizer.ONCE_PER_RECORD)) {
      return WordCounter.oncePerRecord(context.space(), target, threads, budget);
    }
    Optional<WordFold> fold = context.source().fold();
    return fold.isPresent()
        ? WordCounter.folding(fold.get(), target, threads, budget)
        : WordCounter.of(target, threads, budget);
  }

  /** The stored bytes so far. Any thread may call this. */
  public long bytesRead() {
    return bytesRead.sum();
  }

  public void read(List<FileRange> ranges) throws IOException {
    long readBefore = bytesRead();
    Reading reading =
        new Reading(
            memory,
            bytes -> {
              bytesRead.add(bytes);
              context.progress().advance(bytes);
            });
    Counters text =
        context
            .source()
            .read(ranges, requireNonNull(counter).sinks(), reading)
            .plus(reading.counters());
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
            .plus(Counter.INPUT_BYTES, hasPipe ? bytesRead() - readBefore : bytes);
  }

  /** Makes room for a long line or a decoder's window. */
  private void shrinkTo(long bytes) throws IOException {
    Resources rest = context.resources().atMost(bytes);
    segments.shrinkTo(rest.segmentBytes());
    requireNonNull(counter).shrinkTo(rest.workingBytes());
  }

  /** Lets go of all that {@link #words} does not need. */
  public Counters finish() throws IOException {
    WordCounter finished = requireNonNull(counter);
    counter = null;
    totals = totals.plus(Counter.WORDS, finished.finish());
    words = finished.words();
    return context.spec().isSet(Tokenizer.STOP_WORDS)
        ? totals.plus(Counter.STOP_WORDS, finished.stopWords())
        : totals;
  }

  /** Valid after {@link #finish}, while the segments are open. */
  public SortedWords words() {
    return requireNonNull(words);
  }
}
