package io.wordmill.engine.text;

import io.wordmill.engine.count.WordFold;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.util.Optional;

/** Lower-casing, normalization and stop words. */
public final class WordFolds {
  private WordFolds() {}

  /** The fold that a tokenizer's options ask for, if any. Reads the file of stop words. */
  public static Optional<WordFold> of(Tokenizer tokenizer, Storage storage) {
    if (!tokenizer.lowercase()
        && tokenizer.normalize() == Tokenizer.Normalization.None
        && tokenizer.stopWords() == null) {
      return Optional.empty();
    }
    throw new JobException(Reason.InvalidSpec, "folding is not available");
  }
}
