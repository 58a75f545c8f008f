package io.wordmill.crds;

import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

/** One job of a user's Hadoop program. Its driver creates it. */
@Group("wordmill.io")
@Version("v1alpha1")
@ShortNames("mrj")
public final class MapReduceJob extends StagedJob<MapReduceJobSpec> {
  private static final long serialVersionUID = 1;
}
