package io.wordmill.crds;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import java.util.Objects;

/** A resource that the operator runs as a list of stages, each of them an Indexed Job. */
public abstract class StagedJob<S extends StagedJobSpec> extends CustomResource<S, RunStatus>
    implements Namespaced {
  private static final long serialVersionUID = 1;

  /** The status, which the operator may not have written yet. */
  public RunStatus statusOrUnseen() {
    return requireNonNullElse(getStatus(), RunStatus.UNSEEN);
  }

  /** Whether the status describes the present spec, and not an earlier one. */
  public boolean hasCurrentStatus() {
    return Objects.equals(getMetadata().getGeneration(), statusOrUnseen().observedGeneration());
  }
}
