package io.wordmill.engine.read;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands the text of many ranges to several threads. Each claims a range of its own while there are
 * any, and then joins the others in theirs, so even a pipe or a single gzip file is shared.
 */
public final class Chunks {
  /** Takes one thread's chunks, which are valid UTF-8 and never empty. */
  @FunctionalInterface
  public interface Handler {
    void handle(Chunk chunk) throws IOException;
  }

  /** Opening a range is a call to the NameNode, and to a DataNode. */
  private static final long RANGE_BYTES = 32 << 20;

  /** A few blocks, as each range also decodes the first block of the next. */
  private static final long LEAST_BZIP2_RANGE_BYTES = 1 << 20;

  private final Storage storage;
  private final CountSpec spec;
  private final Boundaries boundaries;
  private final Reading reading;
  private final Deque<RangeReader> open = new ArrayDeque<>();
  private final Deque<FileRange> pending;
  private long pendingBzip2Bytes;
  private @Nullable TextFile file;

  public Chunks(
      Storage storage,
      CountSpec spec,
      Boundaries boundaries,
      List<FileRange> ranges,
      Reading reading) {
    this.storage = storage;
    this.spec = spec;
    this.boundaries = boundaries;
    this.pending = new ArrayDeque<>(ranges);
    this.reading = reading;
    ranges.forEach(range -> pendingBzip2Bytes += bzip2Bytes(range));
  }

  /** Gives each chunk to one of the handlers, on a thread per handler. */
  public void feed(List<? extends Handler> handlers) throws IOException {
    try {
      Parallel.run(handlers.size(), thread -> feed(handlers.get(thread), handlers.size()));
    } finally {
      for (RangeReader reader : open) {
        reader.close();
      }
    }
  }

  private void feed(Handler handler, int threads) throws IOException {
    Chunk chunk = new Chunk(reading.memory());
    try {
      for (RangeReader reader = claim(threads); reader != null; reader = claim(threads)) {
        for (Encoding encoding = reader.read(chunk);
            encoding != null;
            encoding = reader.read(chunk)) {
          if (!encoding.accepts(chunk)) {
            decode(chunk, encoding);
          }
          if (chunk.end > chunk.start) {
            handler.handle(chunk);
          }
          chunk.release();
        }
      }
    } finally {
      chunk.release();
    }
  }

  private void decode(Chunk chunk, Encoding encoding) throws IOException {
    List<byte[]> text = new Decoder(encoding, reading).decodeAll(chunk, chunk.start, chunk.end);
    chunk.origin = chunk.placeOf(chunk.start);
    chunk.reset(text);
  }

  private synchronized @Nullable RangeReader claim(int threads) {
    open.removeIf(RangeReader::isClosed);
    RangeReader reader = pending.isEmpty() ? open.poll() : nextRange(threads);
    if (reader != null) {
      open.add(reader);
    }
    return reader;
  }

  private RangeReader nextRange(int threads) {
    FileRange range = pending.remove();
    long most = rangeBytes(range, threads);
    if (range.length() > most) {
      pending.addFirst(new FileRange(range.file(), range.start() + most, range.end()));
      range = new FileRange(range.file(), range.start(), range.start() + most);
    }
    pendingBzip2Bytes -= bzip2Bytes(range);
    if (file == null || !file.entry().equals(range.file())) {
      file = new TextFile(storage, range.file(), spec, reading);
    }
    return new RangeReader(file, range, boundaries, reading);
  }

  private long rangeBytes(FileRange range, int threads) {
    if (threads == 1 || !FileRange.canCut(range.file())) {
      return Long.MAX_VALUE;
    }
    if (bzip2Bytes(range) == 0) {
      return RANGE_BYTES;
    }
    // Sharing a range gains nothing where decompressing is all the work, so the last are small.
    return Math.clamp(pendingBzip2Bytes / (2L * threads), LEAST_BZIP2_RANGE_BYTES, RANGE_BYTES);
  }

  private static long bzip2Bytes(FileRange range) {
    return Compression.ofFile(range.file().path()) == Compression.Bzip2 ? range.length() : 0;
  }
}
