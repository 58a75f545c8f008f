package io.wordmill.engine.read;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.spec.JobException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one range as chunks. Threads may share it: they take turns to read and decompress, and each
 * decodes its chunk on its own.
 */
final class RangeReader implements RangeQueue.Reader {
  private final TextFile file;
  private final FileRange range;
  private final Boundaries boundaries;
  private final Reading reading;
  private TextFile.@Nullable Opened source;
  private @Nullable ChunkCutter cutter;
  private long reported;
  private volatile boolean closed;

  RangeReader(TextFile file, FileRange range, Boundaries boundaries, Reading reading) {
    this.file = file;
    this.range = range;
    this.boundaries = boundaries;
    this.reading = reading;
  }

  /** Fills the chunk and returns the encoding that it is in, or returns null after the last. */
  synchronized @Nullable Encoding read(Chunk chunk) throws IOException {
    if (closed) {
      return null;
    }
    Encoding encoding;
    try {
      encoding = cut(chunk);
    } catch (IOException | JobException e) {
      close();
      // A file that changed looks cut short or missing, and the change is the cause to report.
      Parallel.stopIfInterrupted();
      file.checkUnchanged(range);
      throw e;
    }
    if (cutter == null || cutter.isFinished()) {
      close();
      file.checkUnchanged(range);
      report(source == null ? 0 : range.length());
    }
    return encoding;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void close() throws IOException {
    if (!closed) {
      closed = true;
      if (source != null) {
        source.text().close();
      }
    }
  }

  private @Nullable Encoding cut(Chunk chunk) throws IOException {
    if (source == null) {
      source = file.open(range, boundaries);
      if (source == null) {
        return null;
      }
    }
    if (cutter == null) {
      cutter = new ChunkCutter(source, boundaries, range.start() == 0);
    }
    cutter.cut(chunk);
    long read = source.stored().storedBytesRead();
    // Where one range reads for all, it also reports for all, or its task would seem to have
    // stalled.
    report(range.file().isPipe() || source.isWhole() ? read : Math.min(read, range.length()));
    return source.encoding();
  }

  private void report(long storedBytes) {
    if (storedBytes > reported) {
      reading.advance(storedBytes - reported);
      reported = storedBytes;
    }
  }
}
