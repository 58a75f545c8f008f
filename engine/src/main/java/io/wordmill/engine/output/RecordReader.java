package io.wordmill.engine.output;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a text part back. Only LF ends a record, since a word may hold a CR or a BOM. */
public final class RecordReader implements PartReader {
  private static final int BUFFER_BYTES = 32 << 10;

  private final RecordFormat format;
  private final InputStream in;
  private final String file;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final ByteArrayOutputStream record = new ByteArrayOutputStream();
  private int position;
  private int limit;
  private long records;

  /** The stream is decompressed already, and {@code file} names it in errors. */
  public RecordReader(RecordFormat format, InputStream in, String file) {
    this.format = format;
    this.in = in;
    this.file = file;
  }

  @Override
  public @Nullable WordCount next() throws IOException {
    try {
      return read();
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** A decompressor's own message does not say which file it was reading. */
  static IOException unreadable(String file, IOException cause) {
    return new IOException("cannot read " + file + ": " + Failure.of(cause).message(), cause);
  }

  @Override
  public JobException damaged(String problem) {
    return new JobException(Reason.InputDamaged, file + ": record " + records + " " + problem);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private @Nullable WordCount read() throws IOException {
    if (records == 0 && format.header().length > 0) {
      records++;
      if (!Arrays.equals(in.readNBytes(format.header().length), format.header())) {
        throw damaged("is not the header");
      }
    }
    records++;
    if (!readRecord()) {
      return null;
    }
    WordCount parsed = format.parse(record.toByteArray());
    if (parsed == null) {
      throw damaged(
          "is not a word and its count (words with line breaks need the csv or jsonl format)");
    }
    return parsed;
  }

  private boolean readRecord() throws IOException {
    record.reset();
    boolean hasQuotes = format.quotesLineEnds();
    boolean isQuoted = false;
    while (position < limit || fill()) {
      int start = position;
      for (; position < limit && (buffer[position] != '\n' || isQuoted); position++) {
        isQuoted ^= hasQuotes && buffer[position] == '"';
      }
      record.write(buffer, start, position - start);
      if (position < limit) {
        position++;
        return true;
      }
      if (record.size() > format.maxLength(Limits.WORD_BYTES)) {
        throw damaged("is longer than any word");
      }
    }
    if (record.size() > 0) {
      throw damaged("is cut short");
    }
    return false;
  }

  private boolean fill() throws IOException {
    position = 0;
    limit = in.readNBytes(buffer, 0, buffer.length);
    return limit > 0;
  }
}
