package io.wordmill.runtime;

import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.formats.parquet.ParquetCounts;
import io.wordmill.spec.Compression;
import java.io.IOException;
import java.io.OutputStream;

/** Stands in front of {@link ParquetCounts}, so that other jobs load no class of Parquet. */
final class ParquetParts implements ColumnarFormat {
  @Override
  public Writer create(
      OutputStream file, boolean isGrouped, Compression compression, long budgetBytes)
      throws IOException {
    return ParquetCounts.create(file, isGrouped, compression, budgetBytes);
  }

  @Override
  public Reader open(Storage storage, FileEntry file, boolean isGrouped) throws IOException {
    return ParquetCounts.open(storage, file, isGrouped);
  }
}
