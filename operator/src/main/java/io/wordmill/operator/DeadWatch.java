package io.wordmill.operator;

import io.javaoperatorsdk.operator.health.InformerHealthIndicator;
import java.util.Collection;
import java.util.stream.Stream;

/**
 * A kind that is not being watched in one namespace, or in the whole cluster.
 *
 * @param restartMayHelp it has worked since the operator started. A watch that never worked lacks
 *     permissions. The client retries it, and a restart would only interrupt the other namespaces.
 */
record DeadWatch(String name, boolean restartMayHelp) {
  static Stream<DeadWatch> among(String kind, Collection<InformerHealthIndicator> watches) {
    return watches.stream()
        .filter(watch -> !watch.isWatching())
        .map(watch -> new DeadWatch(kind + " in " + watch.getTargetNamespace(), watch.hasSynced()));
  }
}
