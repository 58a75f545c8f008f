package io.wordmill.engine.output;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.codec.Codecs;
import io.wordmill.engine.merge.BufferedConsumer;
import io.wordmill.engine.merge.OrderedOutput;
import io.wordmill.engine.merge.ParallelMerge;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.merge.WordCounts;
import io.wordmill.engine.sort.WordCursor;
import io.wordmill.spec.Compression;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Formats, compresses and writes one part after another. Each thread compresses what it merged as a
 * stream of its own, since such streams can be joined. Zlib's cannot, nor can a columnar file's
 * pages, so those are compressed by one thread at a time.
 */
public final class PartWriter implements Closeable {
  /** Creates the file of a partition, which this writer will close. */
  @FunctionalInterface
  public interface Parts {
    OutputStream create(int partition) throws IOException;
  }

  private static final int LIST_BUFFER_BYTES = 1 << 20;

  /** Closing a file waits for the disk, which serves several such waits in the time of one. */
  private static final int PARTS_CLOSED_TOGETHER = 16;

  private final PartFormat partFormat;
  private final RecordEncoder format;
  private final long budgetBytes;
  private final Compression streamCompression;
  private final Compression fileCompression;
  private final int partitions;
  private final Parts parts;
  private final OrderedOutput output = new OrderedOutput(this::append);
  private final List<OutputStream> unclosed = new ArrayList<>();
  private @Nullable OutputStream part;
  private int nextPartition;

  /** A columnar file may buffer {@code budgetBytes} before it writes them. */
  public PartWriter(PartFormat partFormat, int partitions, long budgetBytes, Parts parts) {
    this.partFormat = partFormat;
    this.format = partFormat.isColumnar() ? ColumnarStream.ENCODER : partFormat.text();
    this.budgetBytes = budgetBytes;
    Compression compression = partFormat.isColumnar() ? Compression.None : partFormat.compression();
    boolean canJoin = compression != Compression.Deflate;
    this.streamCompression = canJoin ? compression : Compression.None;
    this.fileCompression = canJoin ? Compression.None : compression;
    this.partitions = partitions;
    this.parts = parts;
  }

  /** The one part of a job that writes to a stream, which is flushed and left open. */
  public static Parts onlyPart(OutputStream out) {
    return _ ->
        new FilterOutputStream(out) {
          @Override
          public void write(byte[] bytes, int start, int length) throws IOException {
            out.write(bytes, start, length);
          }

          @Override
          public void close() throws IOException {
            flush();
          }
        };
  }

  /** Writes the words in byte order, and every part even if it is empty. */
  public Totals write(ParallelMerge merge, long minCount) throws IOException {
    Totals totals = merge.run(minCount, () -> new Formatter(merge.bufferBytes()));
    createEmptyPartsBefore(partitions);
    return totals;
  }

  /** Writes words in the order given, as the only part. */
  public void write(WordCounts words) throws IOException {
    Formatter formatter = new Formatter(LIST_BUFFER_BYTES);
    words.forEach(word -> formatter.add(word.word(), word.word().length, word.count()));
    formatter.end();
    createEmptyPartsBefore(partitions);
  }

  @Override
  public void close() throws IOException {
    part = null;
    List<OutputStream> closing = List.copyOf(unclosed);
    unclosed.clear();
    // A thread that is interrupted by another's failure would leave its file open.
    Queue<IOException> failures = new ConcurrentLinkedQueue<>();
    Parallel.run(
        closing.size(),
        index -> {
          try {
            closing.get(index).close();
          } catch (IOException e) {
            failures.add(e);
          }
        });
    if (!failures.isEmpty()) {
      throw failures.remove();
    }
  }

  private void append(int partition, byte[] stream, int length) throws IOException {
    OutputStream out = part;
    if (out == null || partition >= nextPartition) {
      createEmptyPartsBefore(partition);
      out = startPart(format.header().length > 0);
    }
    out.write(stream, 0, length);
  }

  /** An empty compressed part still needs one stream, or other tools take it for damaged. */
  private void createEmptyPartsBefore(int partition) throws IOException {
    while (nextPartition < partition) {
      startPart(true);
    }
  }

  private OutputStream startPart(boolean withHeader) throws IOException {
    // A columnar file holds its last rows in memory until it is closed.
    if (unclosed.size() == PARTS_CLOSED_TOGETHER || partFormat.isColumnar()) {
      close();
    }
    OutputStream out = wrap(parts.create(nextPartition++));
    part = out;
    unclosed.add(out);
    if (withHeader) {
      out.write(compress(format.header(), format.header().length));
    }
    return out;
  }

  private OutputStream wrap(OutputStream file) throws IOException {
    if (!partFormat.isColumnar()) {
      return Codecs.compressing(fileCompression, file);
    }
    boolean isGrouped = partFormat.isGrouped();
    return new ColumnarStream(
        partFormat.columnar().create(file, isGrouped, partFormat.compression(), budgetBytes),
        isGrouped);
  }

  private byte[] compress(byte[] text, int length) throws IOException {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compressing(streamCompression, stream)) {
      out.write(text, 0, length);
    }
    return stream.toByteArray();
  }

  private final class Formatter extends BufferedConsumer {
    Formatter(int limit) {
      super(output, limit);
    }

    @Override
    public void accept(WordCursor word) throws IOException {
      add(word.word(), word.length(), word.count());
    }

    void add(byte[] word, int length, long count) throws IOException {
      reserve(format.maxLength(length));
      size = format.write(word, length, count, buffer, size);
    }

    @Override
    protected void emit(byte[] text, int length) throws IOException {
      if (streamCompression == Compression.None) {
        super.emit(text, length);
      } else {
        byte[] stream = compress(text, length);
        super.emit(stream, stream.length);
      }
    }
  }
}
