package io.wordmill.operator.observe;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.wordmill.operator.children.Names;
import java.util.Map;

/**
 * A pod's small form in the cache, which may hold many thousands. The pod is parsed once, not in
 * every pass, and of the rest only the cache's keys are kept.
 */
public final class CachedPod extends Pod {
  private static final long serialVersionUID = 1;

  private final transient WorkerPod parsed;

  public CachedPod(Pod pod) {
    parsed = Pods.read(pod);
    ObjectMeta full = pod.getMetadata();
    ObjectMeta keys = new ObjectMeta();
    keys.setName(full.getName());
    keys.setNamespace(full.getNamespace());
    keys.setUid(full.getUid());
    keys.setResourceVersion(full.getResourceVersion());
    String owner = full.getAnnotations().get(Names.OWNER_ANNOTATION);
    keys.setAnnotations(owner == null ? Map.of() : Map.of(Names.OWNER_ANNOTATION, owner));
    setMetadata(keys);
  }

  static WorkerPod read(Pod pod) {
    return pod instanceof CachedPod cached ? cached.parsed : Pods.read(pod);
  }
}
