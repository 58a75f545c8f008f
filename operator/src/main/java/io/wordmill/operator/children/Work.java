package io.wordmill.operator.children;

import io.wordmill.crds.HadoopSettings;
import io.wordmill.crds.Run;
import io.wordmill.crds.SharedVolume;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.crds.WorkDirectory;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Json;
import io.wordmill.spec.Output;
import io.wordmill.spec.Tokenizer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a worker is told and what it mounts: for counting, or for cleaning up after a run. */
public record Work(
    Run run,
    CountSpec count,
    int stallSeconds,
    HadoopSettings hadoop,
    @Nullable SharedVolume volume) {

  /** Someone may be waiting for a deletion. */
  private static final int CLEAN_STALL_SECONDS = 30;

  public static Work counting(Run run, WordCountJobSpec spec) {
    return new Work(run, spec.toCountSpec(), spec.stallSeconds(), spec.hadoop(), spec.volume());
  }

  /** The spec may be the next run's by now, so what the status remembers comes first. */
  public static Work cleaning(Run run, WorkDirectory directory, WordCountJobSpec spec) {
    Map<String, String> properties = new TreeMap<>(spec.hadoop().properties());
    // These shape the count alone, and the worker would check them against a spec it does not have.
    properties
        .keySet()
        .removeIf(key -> key.startsWith("mapred") || key.startsWith("textinputformat."));
    properties.remove("fs.defaultFS");
    properties.putAll(directory.hadoop().properties());
    CountSpec count =
        new CountSpec(
            Input.of(List.of(directory.path())),
            Tokenizer.WHITESPACE,
            Output.to(directory.output()),
            null,
            null,
            properties);
    return new Work(run, count, CLEAN_STALL_SECONDS, directory.hadoop(), directory.volume());
  }

  /** The value of {@link Assignment#VARIABLE}. */
  public String assignment() {
    HadoopSettings.Kerberos kerberos = hadoop.kerberos();
    Assignment assignment =
        new Assignment(
            run.name(),
            count,
            stallSeconds,
            hadoop.user(),
            kerberos == null ? null : kerberos.principal(),
            volume == null ? null : volume.mountPath());
    // Kubernetes expands $(NAME) and $$ in a variable's value. JSON can spell a dollar without one.
    return Json.write(assignment).replace("$", "\\u0024");
  }
}
