package io.wordmill.engine.records;

import io.wordmill.engine.read.RangeInput;
import io.wordmill.engine.storage.FileEntry;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A format that is read by a library outside the engine, such as Parquet. Thread-safe.
 *
 * <p>It only finds records and their fields. The engine runs the threads, checks the UTF-8, tests
 * the records and counts them.
 */
public interface FileFormat {
  /** Picks the format of each file. */
  @FunctionalInterface
  interface Choice {
    Choice NONE = _ -> null;

    /** Null stands for the engine's own text or JSON. */
    @Nullable FileFormat of(FileEntry file);
  }

  /** Reads the records of one range. Threads take turns to use it. */
  interface Cursor extends Closeable {
    /**
     * Adds whole records until the batch is full.
     *
     * @return false if there are no more records after this batch
     */
    boolean fill(RecordBatch batch) throws IOException;
  }

  /** Whether the file may be cut at any byte. Its ranges together must give each record once. */
  boolean canCut(FileEntry file);

  /** Whether the files are lines of text, so that {@code allowGrowing} applies to them. */
  default boolean holdsLines() {
    return false;
  }

  /**
   * Starts to read a range.
   *
   * @param fields those to add to each record, by their index here. The first is the text, whose
   *     name is empty if no column is named.
   */
  Cursor open(RangeInput input, List<Field> fields) throws IOException;
}
