package io.wordmill.bench.measure;

import java.io.IOException;
import java.util.List;

/** Work that counts words, and where it leaves the counts. */
public record Contender(Work work, Counts output) {
  /** What a run cost, and the hash of what it wrote. */
  public record Run(Sample sample, String digest) {}

  public Contender(List<String> command, Counts output) {
    this(new Program(command), output);
  }

  public Run run() throws IOException {
    try {
      return new Run(work.run(), output.digest());
    } finally {
      output.clear();
    }
  }
}
