package io.wordmill.engine.commit;

import java.io.IOException;
import java.io.OutputStream;

/** One attempt's copy of a file, which no other task sees until it is published. */
public interface PendingFile {
  OutputStream create() throws IOException;

  /** Call once the stream is closed. If another attempt was first, its file stays. */
  void publish() throws IOException;
}
