package io.wordmill.engine.records;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.RangeInput;
import io.wordmill.engine.read.RangeQueue;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the ranges of one {@link FileFormat} on several threads, in batches. */
final class FormatReader {
  private final InputFormat input;
  private final FileFormat format;
  private final Storage storage;
  private final Reading reading;

  FormatReader(InputFormat input, FileFormat format, Storage storage, Reading reading) {
    this.input = input;
    this.format = format;
    this.storage = storage;
    this.reading = reading;
  }

  Counters read(List<FileRange> ranges, List<? extends RecordSink> sinks) throws IOException {
    List<Worker> workers = sinks.stream().map(Worker::new).toList();
    new RangeQueue<>(ranges, this::sharing, OpenRange::new, reading).run(workers);
    Counters counters = Counters.NONE;
    for (Worker worker : workers) {
      counters = counters.plus(worker.tally.counters()).plus(Counter.RECORDS, worker.records);
    }
    return counters;
  }

  private RangeQueue.Sharing sharing(FileEntry file) {
    return format.canCut(file) ? RangeQueue.Sharing.CUT : RangeQueue.Sharing.TAKE_TURNS;
  }

  private final class OpenRange implements RangeQueue.Reader {
    private final RangeInput range;
    private FileFormat.@Nullable Cursor cursor;
    private String unit = "record";
    private volatile boolean isClosed;

    OpenRange(FileRange planned) {
      this.range = new RangeInput(storage, input.spec(), planned, format.holdsLines(), reading);
    }

    synchronized boolean fill(RecordBatch batch) throws IOException {
      if (isClosed) {
        return false;
      }
      Parallel.stopIfInterrupted();
      batch.startCopies(range.range().file().path(), unit);
      boolean hasMore;
      try {
        cursor = cursor == null ? format.open(range, input.fields().list()) : cursor;
        hasMore = cursor.fill(batch);
      } catch (IOException | UncheckedIOException | JobException e) {
        close();
        // A file that changed looks damaged, and the change is the cause to report.
        Parallel.stopIfInterrupted();
        range.checkUnchanged();
        throw e;
      }
      unit = batch.unit();
      range.report(!hasMore);
      if (!hasMore) {
        close();
        range.checkUnchanged();
      }
      return true;
    }

    @Override
    public boolean isClosed() {
      return isClosed;
    }

    @Override
    public synchronized void close() throws IOException {
      if (!isClosed) {
        isClosed = true;
        try (range;
            var _ = cursor) {
          cursor = null;
        }
      }
    }
  }

  private final class Worker implements RangeQueue.Worker<OpenRange> {
    private final RecordTally tally = new RecordTally(input.fields());
    private final RecordBatch batch =
        new RecordBatch(tally, input.spec().get(Input.ON_MALFORMED), reading);
    private final RecordSink sink;
    private long records;

    Worker(RecordSink sink) {
      this.sink = sink;
    }

    @Override
    public boolean read(OpenRange range) throws IOException {
      return range.fill(batch);
    }

    @Override
    public void handle() throws IOException {
      batch.checkUtf8(reading);
      records += batch.records();
      sink.accept(batch);
      if (batch.isLong()) {
        sink.shrink();
      }
    }

    @Override
    public void release() {
      batch.release();
    }
  }
}
