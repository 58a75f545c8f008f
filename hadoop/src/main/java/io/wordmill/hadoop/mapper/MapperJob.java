package io.wordmill.hadoop.mapper;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.CountSpec;
import java.nio.file.Path;

/** A checked spec with the Mapper tokenizer, and what running it takes. */
public record MapperJob(CountSpec spec, Storage storage, HadoopAccess access, Path scratch) {
  String className() {
    return requireNonNull(spec.tokenizer().mapperClass());
  }

  String jar() {
    return requireNonNull(spec.tokenizer().mapperJar());
  }
}
