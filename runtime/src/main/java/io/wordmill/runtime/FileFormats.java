package io.wordmill.runtime;

import io.wordmill.engine.records.FileFormat;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.formats.csv.CsvInput;
import io.wordmill.formats.parquet.ParquetFormat;
import io.wordmill.formats.warc.WarcFormat;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks each file's reader. A reader's classes load only when a file needs it. */
final class FileFormats implements FileFormat.Choice {
  private enum Kind {
    PARQUET,
    CSV,
    TSV,
    WARC
  }

  private final CountSpec spec;
  private final Map<Kind, FileFormat> made = new EnumMap<>(Kind.class);

  FileFormats(CountSpec spec) {
    this.spec = spec;
  }

  @Override
  public synchronized @Nullable FileFormat of(FileEntry file) {
    Kind kind = kindOf(file.path());
    if (kind != null && spec.isSet(Input.RECORD_DELIMITER)) {
      throw new JobException(
          Reason.InvalidSpec,
          Input.RECORD_DELIMITER
              + " does not apply to "
              + file.path()
              + ": leave it out, or set "
              + Input.FORMAT
              + " to Text");
    }
    return kind == null ? null : made.computeIfAbsent(kind, this::make);
  }

  private @Nullable Kind kindOf(String path) {
    Input.Format format = spec.getOrNull(Input.FORMAT);
    if (format != null) {
      return switch (format) {
        case Parquet -> Kind.PARQUET;
        case Csv -> hasExtension(path, ".tsv") ? Kind.TSV : Kind.CSV;
        case Warc -> Kind.WARC;
        case Text, Json, Counts -> null;
      };
    }
    // Also without a column, so that the refusal can list the file's columns.
    if (hasExtension(path, ".parquet") && !spec.isSet(Input.JSON_FIELD)) {
      return Kind.PARQUET;
    }
    Kind table =
        hasExtension(path, ".csv") ? Kind.CSV : hasExtension(path, ".tsv") ? Kind.TSV : null;
    return table != null && (spec.isSet(Input.COLUMN) || testsColumnsAtSpaces()) ? table : null;
  }

  /** These would not be a table's columns, so its own reader gets the file, and asks for one. */
  private boolean testsColumnsAtSpaces() {
    return Stream.of(Input.JSON_FIELD, Input.COLUMN_SEPARATOR, Input.RECORD).noneMatch(spec::isSet)
        && InputFormat.of(spec).fields().hasOthers();
  }

  private FileFormat make(Kind kind) {
    String separator = spec.getOrNull(Input.COLUMN_SEPARATOR);
    return switch (kind) {
      case PARQUET -> ParquetFormat.create();
      case CSV -> CsvInput.csv(separator);
      case TSV ->
          spec.isSet(Input.FORMAT) ? CsvInput.quotedTsv(separator) : CsvInput.tsv(separator);
      case WARC -> WarcFormat.create();
    };
  }

  /** In any case, and under any compression. */
  private static boolean hasExtension(String path, String extension) {
    int end = path.length() - Compression.ofFile(path).extension().length();
    return path.regionMatches(true, end - extension.length(), extension, 0, extension.length());
  }
}
