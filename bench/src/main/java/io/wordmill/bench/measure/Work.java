package io.wordmill.bench.measure;

import java.io.IOException;

/** Something that is timed, as often as asked. */
@FunctionalInterface
public interface Work {
  Sample run() throws IOException;
}
