package io.wordmill.formats.warc;

import io.wordmill.engine.read.RangeInput;
import io.wordmill.engine.records.Field;
import io.wordmill.engine.records.FileFormat;
import io.wordmill.engine.storage.FileEntry;
import java.io.IOException;
import java.util.List;

/** WET files as input. Each conversion record is a record, and its headers are its fields. */
public final class WarcFormat implements FileFormat {
  private WarcFormat() {}

  public static FileFormat create() {
    return new WarcFormat();
  }

  /** A body may hold what looks like the start of a record. */
  @Override
  public boolean canCut(FileEntry file) {
    return false;
  }

  @Override
  public Cursor open(RangeInput input, List<Field> fields) throws IOException {
    return new WarcCursor(input, fields);
  }
}
