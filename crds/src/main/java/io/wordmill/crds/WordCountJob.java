package io.wordmill.crds;

import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

/** One count, run once. A new {@code spec.runId} runs it again. */
@Group("wordmill.io")
@Version("v1alpha1")
@ShortNames("wcj")
public final class WordCountJob extends StagedJob<WordCountJobSpec> {
  private static final long serialVersionUID = 1;
}
