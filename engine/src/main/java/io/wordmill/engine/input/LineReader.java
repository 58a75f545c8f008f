package io.wordmill.engine.input;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Input;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The records of one range, one at a time and in order, as valid UTF-8. However a file is cut, its
 * ranges give each record once. For one thread.
 */
public final class LineReader implements Closeable {
  private final RangeReader reader;
  private final Records records;
  private final Chunk chunk = new Chunk();

  /** Null while the chunk needs no decoding. Decoding by the line keeps the offsets true. */
  private @Nullable Encoding undecoded;

  private int next;
  private byte[] bytes = new byte[0];
  private int start;
  private int end;
  private int indexInChunk;
  private boolean isFirstOfFile;
  private boolean isAtStartOfFile;

  /** Tells {@code progress} of each further number of stored bytes read. */
  public LineReader(Storage storage, Input input, FileRange range, LongConsumer progress) {
    this.records = Records.of(input);
    this.reader =
        new RangeReader(new TextFile(storage, range.file(), input), range, records, progress);
    this.isAtStartOfFile = range.start() == 0;
  }

  /** Moves to the next record, if there is one. */
  public boolean next() throws IOException {
    while (next >= chunk.end) {
      Encoding encoding = reader.read(chunk);
      if (encoding == null) {
        return false;
      }
      undecoded = encoding.accepts(chunk) ? null : encoding;
      next = chunk.start;
    }
    isFirstOfFile = isAtStartOfFile;
    isAtStartOfFile = false;
    indexInChunk = next;
    bytes = chunk.bytes;
    start = next;
    end = records.end(bytes, start, chunk.end);
    next = records.next(bytes, end);
    if (undecoded != null) {
      bytes = undecoded.toUtf8(chunk, start, end);
      start = 0;
      end = bytes.length;
    }
    return true;
  }

  /** Holds the record from {@link #start} to {@link #end}, until the next call of {@link #next}. */
  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /**
   * Hadoop's key: where the record starts in the file's text. Only the first record has 0, also
   * after a byte order mark. In a cut bzip2 file, offsets count from the start of the range.
   */
  public long offset() {
    return isFirstOfFile ? 0 : chunk.origin.afterStored() + chunk.origin.offset() + indexInChunk;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
