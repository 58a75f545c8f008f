package io.wordmill.crds;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Objects;

/** One count, run once. A new {@code spec.runId} runs it again. */
@Group("wordmill.io")
@Version("v1alpha1")
@ShortNames("wcj")
public final class WordCountJob extends CustomResource<WordCountJobSpec, WordCountJobStatus>
    implements Namespaced {
  private static final long serialVersionUID = 1;

  /** The status, which the operator may not have written yet. */
  public WordCountJobStatus statusOrUnseen() {
    return requireNonNullElse(getStatus(), WordCountJobStatus.UNSEEN);
  }

  /** Whether the status speaks of the present spec, and not of an earlier run. */
  public boolean hasCurrentStatus() {
    return Objects.equals(getMetadata().getGeneration(), statusOrUnseen().observedGeneration());
  }
}
