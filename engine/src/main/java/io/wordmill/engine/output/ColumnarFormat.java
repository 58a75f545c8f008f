package io.wordmill.engine.output;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Parquet part files. The runtime supplies this, so that the engine needs no Parquet library. */
public interface ColumnarFormat {
  /** For a job that neither reads nor writes Parquet parts. */
  ColumnarFormat NONE =
      new ColumnarFormat() {
        @Override
        public Writer create(
            OutputStream file, boolean isGrouped, Compression compression, long budgetBytes) {
          throw new IllegalStateException("this job was assembled without Parquet");
        }

        @Override
        public Reader open(Storage storage, FileEntry file, boolean isGrouped) {
          throw new IllegalStateException("this job was assembled without Parquet");
        }
      };

  /** One row, with text as UTF-8. It has no group if the output has none. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Row(byte @Nullable [] group, byte[] word, long count) {}

  /** Takes the rows of one file in order. Closing it closes the file. */
  interface Writer extends Closeable {
    void add(Row row) throws IOException;
  }

  /** Gives the rows of one file in order. */
  interface Reader extends Closeable {
    /** Returns null after the last row. */
    @Nullable Row next() throws IOException;
  }

  /** Starts a file, compressed inside, whose writer buffers about {@code budgetBytes} at most. */
  Writer create(OutputStream file, boolean isGrouped, Compression compression, long budgetBytes)
      throws IOException;

  Reader open(Storage storage, FileEntry file, boolean isGrouped) throws IOException;
}
