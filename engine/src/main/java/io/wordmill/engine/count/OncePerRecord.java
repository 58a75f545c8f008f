package io.wordmill.engine.count;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Counts each distinct word of a record once. */
final class OncePerRecord implements WordCounter {
  /** The threads' records get one part of the budget in this many. */
  private static final int SHARES = 3;

  private final WordCounter counter;
  private final List<DistinctWords> sinks = new ArrayList<>();

  OncePerRecord(SegmentSpace space, Target target, int threads, long budgetBytes) {
    counter = WordCounter.of(target, threads, budgetBytes - budgetBytes / SHARES);
    for (WordSink sink : counter.sinks()) {
      sinks.add(new DistinctWords(sink, space, budgetBytes / SHARES / threads));
    }
  }

  @Override
  public List<? extends WordSink> sinks() {
    return sinks;
  }

  @Override
  public void shrinkTo(long budgetBytes) throws IOException {
    counter.shrinkTo(budgetBytes - budgetBytes / SHARES);
    for (DistinctWords sink : sinks) {
      sink.shrinkTo(budgetBytes / SHARES / sinks.size());
    }
  }

  @Override
  public long finish() throws IOException {
    Parallel.run(sinks.size(), thread -> sinks.get(thread).flush());
    return counter.finish();
  }

  @Override
  public SortedWords words() {
    return counter.words();
  }
}
