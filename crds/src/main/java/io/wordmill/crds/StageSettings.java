package io.wordmill.crds;

import org.jspecify.annotations.Nullable;

/** What the map and reduce stages can each set for their own pods. */
public sealed interface StageSettings permits MapSettings, ReduceSettings, ProgramTasks {
  int DEFAULT_PARALLELISM = 64;
  int MAX_PARALLELISM = 10_000;

  String PARALLELISM =
      "The most pods that run at once; "
          + DEFAULT_PARALLELISM
          + " if unset. It can change while the job runs.";
  String RESOURCES =
      "Each pod's resources: by default 1Gi of memory, a request of 500m CPU and no CPU limit. Workers size themselves from the memory limit.";
  String POD =
      "As spec.pod, for this stage. Labels, annotations and the node selector are merged with spec.pod's; any other field replaces it.";

  @Nullable Integer parallelism();

  @Nullable PodResources resources();

  @Nullable PodSettings pod();
}
