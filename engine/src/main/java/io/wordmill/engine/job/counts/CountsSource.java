package io.wordmill.engine.job.counts;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.PartReader;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.sort.MergeCursor;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordFold;
import io.wordmill.engine.text.WordSink;
import io.wordmill.engine.text.WordSource;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Reads the parts of earlier outputs, each whole, and checks them against their summaries.
 *
 * <p>The parts of one output may go to several tasks. Each then adds what it read to two balances,
 * and the task with the first part subtracts what the summary says. Over the job, both must be
 * zero.
 */
public record CountsSource(Storage storage, ColumnarFormat columnar) implements WordSource {
  private static final String WORDS_BALANCE = "countsWordsBalance";
  private static final String LINES_BALANCE = "countsLinesBalance";
  private static final int LINES_PER_HEARTBEAT = 1 << 16;

  /** What this task has read of one output. */
  private static final class Tally {
    private final FinishedOutput output;
    private int parts;
    private long words;
    private long lines;
    private boolean hasFirstPart;

    Tally(FinishedOutput output) {
      this.output = output;
    }

    synchronized void add(FileEntry part, long partWords, long partLines) {
      parts++;
      words = MergeCursor.sum(words, partWords);
      lines += partLines;
      hasFirstPart |= part.name().equals(output.parts().getFirst().name());
    }

    synchronized Counters counters() {
      Summary summary = output.summary();
      if (summary == null) {
        return Counters.NONE;
      }
      if (parts == output.parts().size()) {
        output.verify(words, lines);
      }
      Counters stated = hasFirstPart ? summary.counters() : Counters.NONE;
      Counters balances =
          new Counters(
              Map.of(
                  WORDS_BALANCE, words - stated.get(Counter.WORDS),
                  LINES_BALANCE, lines - stated.get(Counter.OUTPUT_WORDS)));
      long stopWords = stated.get(Counter.STOP_WORDS);
      return stopWords == 0 ? balances : balances.plus(Counter.STOP_WORDS, stopWords);
    }
  }

  @Override
  public Counters read(List<FileRange> ranges, List<? extends WordSink> sinks, Reading reading)
      throws IOException {
    Map<String, Tally> outputs = new HashMap<>();
    List<Tally> tallies = new ArrayList<>();
    for (FileRange range : ranges) {
      String directory = Locations.parent(range.file().path());
      if (!outputs.containsKey(directory)) {
        outputs.put(directory, new Tally(FinishedOutput.open(storage, columnar, directory)));
      }
      tallies.add(outputs.get(directory));
    }
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        sinks.size(),
        thread -> {
          for (int i = next.getAndIncrement(); i < ranges.size(); i = next.getAndIncrement()) {
            readPart(ranges.get(i).file(), tallies.get(i), sinks.get(thread), reading);
          }
        });
    Counters counters = Counters.NONE;
    for (Tally tally : outputs.values()) {
      counters = counters.plus(tally.counters());
    }
    return counters;
  }

  @Override
  public Optional<WordFold> fold() {
    return Optional.empty();
  }

  @Override
  public boolean canCut(FileEntry file) {
    return false;
  }

  @Override
  public Counters check(Counters mapped) {
    Map<String, Long> counters = new HashMap<>(mapped.values());
    for (String name : List.of(WORDS_BALANCE, LINES_BALANCE)) {
      Long balance = counters.remove(name);
      if (balance != null && balance != 0) {
        throw new JobException(
            Reason.InputDamaged,
            "an input's counts do not match its summary: find it by running wordmill show on each");
      }
    }
    return new Counters(counters);
  }

  private void readPart(FileEntry part, Tally tally, WordSink sink, Reading reading)
      throws IOException {
    long words = 0;
    long lines = 0;
    byte[] padded = new byte[0];
    try (PartReader reader = tally.output.open(part)) {
      for (WordCount word = reader.next(); word != null; word = reader.next()) {
        int length = word.word().length;
        if (length + Bytes.PADDING > padded.length) {
          padded = new byte[length + Bytes.PADDING];
        }
        System.arraycopy(word.word(), 0, padded, 0, length);
        sink.add(padded, 0, length, word.count());
        words = MergeCursor.sum(words, word.count());
        if (lines++ % LINES_PER_HEARTBEAT == 0) {
          Parallel.stopIfInterrupted();
          reading.advance(0);
        }
      }
    }
    Optional<FileEntry> now = storage.stat(part.path());
    if (now.isEmpty()
        || now.get().length() != part.length()
        || now.get().modified() != part.modified()) {
      throw new JobException(
          Reason.InputChanged, part.path() + " changed while the job ran: run it again");
    }
    reading.advance(part.length());
    tally.add(part, words, lines);
  }
}
