package io.wordmill.hadoop.mapper;

import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Tokenizer;
import java.nio.file.Path;

/** A checked spec with the Mapper tokenizer, and what running it takes. */
public record MapperJob(CountSpec spec, Storage storage, HadoopAccess access, Path scratch) {
  String className() {
    return spec.get(Tokenizer.MAPPER_CLASS);
  }

  String jar() {
    return spec.get(Tokenizer.MAPPER_JAR);
  }
}
