package io.wordmill.bench.cluster;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.net.URL;

/** A namespace that lasts as long as the benchmarks, on the cluster that KUBECONFIG names. */
public record Namespace(KubernetesClient client) implements AutoCloseable {
  static final int TIMEOUT_MINUTES = 20;

  public static Namespace create() {
    String name = "wordmill-bench-" + ProcessHandle.current().pid();
    KubernetesClient client =
        new KubernetesClientBuilder()
            .withConfig(new ConfigBuilder().withNamespace(name).build())
            .build();
    client
        .resource(new NamespaceBuilder().withNewMetadata().withName(name).endMetadata().build())
        .create();
    return new Namespace(client);
  }

  public String name() {
    return client.getNamespace();
  }

  public URL api() {
    return client.getMasterUrl();
  }

  /** Waits for the pods to go too, so that the next run has the machine to itself. */
  void remove(HasMetadata resource) {
    client
        .resource(resource)
        .withPropagationPolicy(DeletionPropagation.FOREGROUND)
        .withTimeout(TIMEOUT_MINUTES, MINUTES)
        .delete();
  }

  @Override
  public void close() {
    try (client) {
      client.namespaces().withName(name()).delete();
    }
  }
}
