package io.wordmill.bench.corpus;

import java.io.IOException;
import java.nio.file.Path;

/** A choice of input, which is not made until it is asked for. */
@FunctionalInterface
public interface Corpus {
  Path in(Corpora corpora) throws IOException;
}
