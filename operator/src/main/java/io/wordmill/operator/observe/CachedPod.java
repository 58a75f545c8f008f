package io.wordmill.operator.observe;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.wordmill.operator.children.Names;
import java.util.Map;

/**
 * Stands in for a pod in the cache, which holds one for each of many thousand splits. The pod is
 * read once, not in every pass, and nothing else is kept but what the cache finds it by.
 */
public final class CachedPod extends Pod {
  private static final long serialVersionUID = 1;

  private final transient Attempt attempt;

  public CachedPod(Pod pod) {
    attempt = Pods.read(pod);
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

  static Attempt attemptOf(Pod pod) {
    return pod instanceof CachedPod cached ? cached.attempt : Pods.read(pod);
  }
}
