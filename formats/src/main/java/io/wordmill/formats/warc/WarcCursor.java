package io.wordmill.formats.warc;

import io.wordmill.engine.read.RangeInput;
import io.wordmill.engine.records.Field;
import io.wordmill.engine.records.FileFormat;
import io.wordmill.engine.records.RecordBatch;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.ParsingException;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;

/**
 * Reads the conversion records of one file. Damage always fails the job, as it hides where the next
 * record starts.
 */
final class WarcCursor implements FileFormat.Cursor {
  private static final int MAX_HEADER_BYTES = 1 << 20;

  private final RangeInput input;
  private final List<Field> fields;
  private final InputStream bytes;
  private @Nullable WarcReader reader;
  private byte[] body = new byte[0];

  /** Of the current record among all of the file's, from 1. */
  private long number = 1;

  /** How much more may be read for the current record. The library has no limit of its own. */
  private long allowance = MAX_HEADER_BYTES;

  private boolean hasConversion;
  private boolean hasOtherContent;

  WarcCursor(RangeInput input, List<Field> fields) throws IOException {
    this.input = input;
    this.fields = fields;
    this.bytes =
        new FilterInputStream(input.bytes()) {
          @Override
          public int read(byte[] into, int at, int length) throws IOException {
            if (allowance < 0) {
              throw pastLimit("headers", MAX_HEADER_BYTES);
            }
            int count = in.read(into, at, length);
            allowance -= count;
            return count;
          }
        };
  }

  @Override
  public boolean fill(RecordBatch batch) throws IOException {
    try {
      if (reader == null) {
        reader = new WarcReader(bytes);
        reader.onWarning(
            _ -> {
              throw damaged(number - 1, null);
            });
      }
      for (; !batch.isFull(); number++) {
        allowance = MAX_HEADER_BYTES;
        Optional<WarcRecord> record = reader.next();
        if (record.isEmpty()) {
          requireText();
          return false;
        }
        allowance = Long.MAX_VALUE;
        add(record.get(), batch);
      }
      return true;
    } catch (EOFException | ParsingException | ZipException | IllegalArgumentException e) {
      // The library's messages quote the file's text, so they are not shown.
      throw damaged(number, e);
    }
  }

  private void add(WarcRecord record, RecordBatch batch) throws IOException {
    String type = record.headers().sole("WARC-Type").orElse("");
    if (type.isEmpty()
        || record.headers().sole("Content-Length").isEmpty()
        || record.body().size() < 0) {
      throw damaged(number, null);
    }
    if (type.equals("conversion")) {
      addFields(record, batch);
    } else if (!type.equals("warcinfo")) {
      hasOtherContent = true;
      batch.skipValue();
    }
    record.body().consume();
  }

  private void addFields(WarcRecord record, RecordBatch batch) throws IOException {
    if (!hasConversion) {
      batch.describe("record", List.copyOf(record.headers().map().keySet()));
      hasConversion = true;
    }
    for (int field = 0; field < fields.size(); field++) {
      String name = fields.get(field).name();
      if (name.isEmpty()) {
        int length = readBody(record);
        batch.add(field, body, 0, length);
      }
      for (String value : record.headers().all(name)) {
        batch.add(field, value);
      }
    }
    batch.endRecord(number);
  }

  private int readBody(WarcRecord record) throws IOException {
    if (record.body().size() > Limits.LINE_BYTES) {
      throw pastLimit("a body", Limits.LINE_BYTES);
    }
    int length = (int) record.body().size();
    if (length > body.length) {
      input.reserve(length);
      body = new byte[length];
    }
    if (record.body().stream().readNBytes(body, 0, length) < length) {
      throw new EOFException();
    }
    return length;
  }

  private void requireText() {
    if (hasOtherContent && !hasConversion) {
      throw new JobException(
          Reason.MalformedInput,
          path() + " has no conversion records, which hold the text: count the crawl's WET files");
    }
  }

  private JobException damaged(long record, @Nullable Exception cause) {
    return new JobException(
        Reason.InputDamaged,
        "record "
            + Math.max(record, 1)
            + " of "
            + path()
            + " is cut short, damaged or not WARC at all: replace the file, or leave it out with "
            + Input.EXCLUDE,
        cause);
  }

  private JobException pastLimit(String what, int bytes) {
    return new JobException(
        Reason.LimitExceeded,
        "record "
            + number
            + " of "
            + path()
            + " has "
            + what
            + " past the limit of "
            + (bytes >> 20)
            + " MiB: leave the file out");
  }

  private String path() {
    return input.range().file().path();
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
    }
  }
}
