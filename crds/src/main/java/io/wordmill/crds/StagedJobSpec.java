package io.wordmill.crds;

import io.wordmill.spec.Stage;
import org.jspecify.annotations.Nullable;

/** The fields that the spec of every {@link StagedJob} has. They say how to run, not what. */
public interface StagedJobSpec {
  String runId();

  Boolean suspend();

  Integer retries();

  @Nullable Integer activeDeadlineSeconds();

  Integer retentionSeconds();

  @Nullable PodSettings pod();

  StageSettings settingsOf(Stage stage);
}
