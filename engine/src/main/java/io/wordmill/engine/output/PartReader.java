package io.wordmill.engine.output;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.spec.JobException;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one part file back. In a grouped output, each word is a {@link GroupKey}. */
public interface PartReader extends Closeable {
  /** Returns null after the last record. */
  @Nullable WordCount next() throws IOException;

  /** Says what is wrong with the record that was read last. */
  JobException damaged(String problem);
}
