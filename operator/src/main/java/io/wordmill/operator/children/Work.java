package io.wordmill.operator.children;

import io.wordmill.crds.HadoopSettings;
import io.wordmill.crds.Run;
import io.wordmill.crds.S3Settings;
import io.wordmill.crds.SharedVolume;
import io.wordmill.spec.Stage;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a worker is told, as JSON, and what it mounts.
 *
 * @param javaOptions of each stage of a user's program; empty for a count
 * @param hasSmallInput even the maps and reduces will be brief
 */
public record Work(
    Run run,
    String assignment,
    HadoopSettings hadoop,
    @Nullable S3Settings s3,
    @Nullable SharedVolume volume,
    Map<Stage, String> javaOptions,
    boolean hasSmallInput) {
  public Work {
    // Kubernetes expands $(NAME) and $$ in a variable's value, so escape each dollar sign.
    assignment = assignment.replace("$", "\\u0024");
  }

  public Work withSmallInput() {
    return new Work(run, assignment, hadoop, s3, volume, javaOptions, true);
  }
}
