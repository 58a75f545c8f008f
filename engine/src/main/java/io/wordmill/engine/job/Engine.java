package io.wordmill.engine.job;

import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSource;
import io.wordmill.spec.CountSpec;

/** A job, with everything that it needs from outside. */
public record Engine(
    CountSpec spec, Storage storage, WordSource source, Resources resources, Progress progress) {}
