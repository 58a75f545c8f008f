package io.wordmill.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.wordmill.cli.terminal.Amounts;
import io.wordmill.cli.terminal.RankedWord;
import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.PartFormat;
import io.wordmill.engine.output.RecordFormat;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.BufferedOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes each row of a comparison as an ordinary record, with two more fields before its end. */
final class ComparisonListing implements RankedWord.Visitor, Flushable {
  private final RecordFormat records;
  private final OutputStream out;
  private final String beforeCount;
  private final String beforeScore;
  private final String end;
  private boolean needsHeader;

  ComparisonListing(Output.Format format, boolean isGrouped, OutputStream out) {
    if (format == Output.Format.Parquet) {
      throw new JobException(Reason.InvalidSpec, "--against needs --format tsv, csv or jsonl");
    }
    this.records = PartFormat.uncompressed(format, isGrouped, ColumnarFormat.NONE).text();
    this.out = new BufferedOutputStream(out, 64 << 10);
    boolean isJson = format == Output.Format.Jsonl;
    String separator = format == Output.Format.Csv ? "," : "\t";
    this.beforeCount = isJson ? ",\"against\":" : separator;
    this.beforeScore = isJson ? ",\"score\":" : separator;
    this.end = isJson ? "}\n" : "\n";
    this.needsHeader = records.header().length > 0;
  }

  @Override
  public void accept(RankedWord row) throws IOException {
    writeHeaderOnce();
    byte[] key = row.key().word();
    byte[] record = new byte[records.maxLength(key.length)];
    int length = records.write(key, key.length, row.key().count(), record, 0);
    RankedWord.Contrast contrast = requireNonNull(row.contrast());
    write(record, length, Long.toString(contrast.count()), Amounts.tenths(contrast.score()));
  }

  @Override
  public void flush() throws IOException {
    writeHeaderOnce();
    out.flush();
  }

  private void writeHeaderOnce() throws IOException {
    if (needsHeader) {
      needsHeader = false;
      write(records.header(), records.header().length, "against", "score");
    }
  }

  private void write(byte[] record, int length, String count, String score) throws IOException {
    out.write(record, 0, length - end.length());
    out.write((beforeCount + count + beforeScore + score + end).getBytes(UTF_8));
  }
}
