package io.wordmill.formats.csv;

import io.wordmill.engine.read.RangeInput;
import io.wordmill.engine.records.Field;
import io.wordmill.engine.records.FileFormat;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV as input. A row is a record. */
public final class CsvInput implements FileFormat {
  /** Those to try, the likeliest first. */
  private final List<String> separators;

  private CsvInput(@Nullable String given, List<String> usual) {
    if (given != null
        && (given.isEmpty() || given.chars().anyMatch(c -> c == '"' || c == '\n' || c == '\r'))) {
      throw new JobException(
          Reason.InvalidSpec,
          "for CSV, " + Input.COLUMN_SEPARATOR + " must be text without a quote or a line end");
    }
    this.separators = given == null ? usual : List.of(given);
  }

  public static FileFormat csv(@Nullable String separator) {
    return new CsvInput(separator, List.of(",", ";", "\t"));
  }

  public static FileFormat tsv(@Nullable String separator) {
    return new CsvInput(separator, List.of("\t", ",", ";"));
  }

  /** Only all the text before a line end shows whether it is inside quotes. */
  @Override
  public boolean canCut(FileEntry file) {
    return false;
  }

  @Override
  public boolean holdsLines() {
    return true;
  }

  @Override
  public Cursor open(RangeInput input, List<Field> fields) throws IOException {
    return new CsvCursor(input, separators, fields);
  }
}
