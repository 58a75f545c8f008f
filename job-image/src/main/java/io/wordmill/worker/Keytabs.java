package io.wordmill.worker;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A job can mount any Secret as its keytab. One that is not must never be within reach as input.
 */
final class Keytabs {
  private static final int MAGIC = 5;

  private Keytabs() {}

  static void require(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      int magic = in.read();
      int version = in.read();
      if (magic != MAGIC || (version != 1 && version != 2)) {
        throw new JobException(
            Reason.AuthenticationFailed,
            "the Secret of hadoop.kerberos does not hold a keytab: check its name and key");
      }
    }
  }
}
