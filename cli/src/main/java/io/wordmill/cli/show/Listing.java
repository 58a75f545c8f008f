package io.wordmill.cli.show;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.output.RecordFormat;
import java.io.BufferedOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes words to a stream in one format, after its header. */
final class Listing implements PartMerger.Listener, Flushable {
  private final RecordFormat format;
  private final OutputStream out;
  private byte[] record = {};

  Listing(RecordFormat format, OutputStream out) throws IOException {
    this.format = format;
    this.out = new BufferedOutputStream(out, 64 << 10);
    this.out.write(format.header());
  }

  @Override
  public void accept(WordCount word) throws IOException {
    int length = word.word().length;
    if (record.length < format.maxLength(length)) {
      record = new byte[format.maxLength(length)];
    }
    out.write(record, 0, format.write(word.word(), length, word.count(), record, 0));
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }
}
