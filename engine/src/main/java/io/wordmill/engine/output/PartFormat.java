package io.wordmill.engine.output;

import io.wordmill.engine.codec.Codecs;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.Output;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * How the part files of an output are written and read back.
 *
 * @param separator in place of the tab of Tsv
 * @param isGrouped whether each key is a {@link GroupKey}
 * @param refusesLineBreaks whether Tsv refuses a word with LF, which Hadoop would write as it is
 */
public record PartFormat(
    Output.Format format,
    Compression compression,
    @Nullable String separator,
    boolean isGrouped,
    boolean refusesLineBreaks,
    ColumnarFormat columnar) {
  /** For listing counts on a stream. */
  public static PartFormat uncompressed(
      Output.Format format, boolean isGrouped, ColumnarFormat columnar) {
    return new PartFormat(format, Compression.None, null, isGrouped, true, columnar);
  }

  public String extension() {
    return isColumnar() ? ".parquet" : compression.extension();
  }

  /** Opens a part file. A text file's own name tells its compression, as in Hadoop. */
  public PartReader open(Storage storage, FileEntry part) throws IOException {
    if (isColumnar()) {
      return new ColumnarReader(columnar.open(storage, part, isGrouped), part.path());
    }
    InputStream stored = storage.open(part.path(), 0);
    try {
      InputStream text = Codecs.decompressing(Compression.ofFile(part.name()), stored);
      return new RecordReader(text(), text, part.path());
    } catch (IOException e) {
      stored.close();
      throw RecordReader.unreadable(part.path(), e);
    }
  }

  public RecordFormat text() {
    return switch (format) {
      case Tsv -> new TsvFormat(separator == null ? "\t" : separator, isGrouped, refusesLineBreaks);
      case Csv -> new CsvFormat(isGrouped);
      case Jsonl -> new JsonlFormat(isGrouped);
      case Parquet -> throw new IllegalStateException("Parquet is not text");
    };
  }

  boolean isColumnar() {
    return format == Output.Format.Parquet;
  }
}
