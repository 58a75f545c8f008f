package io.wordmill.engine.output;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.sort.GroupKey;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a columnar part into keys. */
final class ColumnarReader implements PartReader {
  private final ColumnarFormat.Reader rows;
  private final String file;
  private long rowsRead;

  ColumnarReader(ColumnarFormat.Reader rows, String file) {
    this.rows = rows;
    this.file = file;
  }

  @Override
  public @Nullable WordCount next() throws IOException {
    ColumnarFormat.Row row = rows.next();
    if (row == null) {
      return null;
    }
    rowsRead++;
    byte[] group = row.group();
    return new WordCount(group == null ? row.word() : GroupKey.of(group, row.word()), row.count());
  }

  @Override
  public JobException damaged(String problem) {
    return new JobException(Reason.InputDamaged, file + ": row " + rowsRead + " " + problem);
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
