package io.wordmill.engine.job;

import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSource;
import io.wordmill.spec.CountSpec;

/**
 * A job, with everything that it needs from outside.
 *
 * @param asHadoop choose the input files as Hadoop's own command does
 */
public record Engine(
    CountSpec spec,
    Storage storage,
    WordSource source,
    Resources resources,
    Progress progress,
    boolean asHadoop) {
  public Engine(
      CountSpec spec, Storage storage, WordSource source, Resources resources, Progress progress) {
    this(spec, storage, source, resources, progress, false);
  }
}
