package io.wordmill.hadoop;

import io.wordmill.engine.job.Engine;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.storage.RoutingStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSource;
import io.wordmill.engine.text.WordSources;
import io.wordmill.hadoop.config.JobProperties;
import io.wordmill.hadoop.hdfs.HadoopStorage;
import io.wordmill.hadoop.mapper.MapperJob;
import io.wordmill.hadoop.mapper.MapperSource;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.SpecRules;
import io.wordmill.spec.Tokenizer;
import java.util.Map;

/** The one way from a spec to an engine, for the command and for the workers. */
public final class Engines {
  private Engines() {}

  /** Checks the spec. The engine's own has the Hadoop properties applied, and is the one to use. */
  public static Engine create(
      CountSpec spec, HadoopAccess access, Resources resources, Progress progress) {
    return create(spec, access, resources, progress, false);
  }

  /** Also counts lines where the tokenizer has no need to find them, as Hadoop's counters do. */
  public static Engine countingLines(
      CountSpec spec, HadoopAccess access, Resources resources, Progress progress) {
    return create(spec, access, resources, progress, true);
  }

  /** Local disk, and Hadoop's file systems from the first remote path on. */
  public static Storage storage(Map<String, String> properties, HadoopAccess access) {
    return new RoutingStorage(() -> HadoopStorage.create(properties, access));
  }

  private static Engine create(
      CountSpec given,
      HadoopAccess access,
      Resources resources,
      Progress progress,
      boolean countLines) {
    CountSpec spec = JobProperties.apply(given);
    SpecRules.check(spec);
    Storage storage = storage(spec.hadoopProperties(), access);
    WordSource source =
        spec.get(Tokenizer.TYPE) == Tokenizer.Type.Mapper
            ? MapperSource.create(new MapperJob(spec, storage, access, resources.scratch()))
            : WordSources.create(spec, storage, countLines);
    return new Engine(spec, storage, source, resources, progress, countLines);
  }
}
