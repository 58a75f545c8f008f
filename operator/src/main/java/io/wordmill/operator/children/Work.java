package io.wordmill.operator.children;

import io.wordmill.crds.HadoopSettings;
import io.wordmill.crds.Run;
import io.wordmill.crds.SharedVolume;
import org.jspecify.annotations.Nullable;

/** What a worker is told, as JSON, and what it mounts. */
public record Work(
    Run run, String assignment, HadoopSettings hadoop, @Nullable SharedVolume volume) {
  public Work {
    // Kubernetes expands $(NAME) and $$ in a variable's value, so escape each dollar sign.
    assignment = assignment.replace("$", "\\u0024");
  }
}
