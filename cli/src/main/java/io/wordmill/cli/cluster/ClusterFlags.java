package io.wordmill.cli.cluster;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses a cluster and a namespace as kubectl does. */
final class ClusterFlags {
  /** The client's own default keeps a user waiting 19 s for a server that is down. */
  private static final int RETRIES = 3;

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      description = "The job's namespace. The default is the context's.")
  @Nullable String namespace;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "The kubeconfig context, in place of the current one.")
  @Nullable String context;

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "In place of KUBECONFIG or ~/.kube/config.")
  @Nullable Path kubeconfig;

  KubernetesClient connect() throws IOException {
    Config config =
        kubeconfig == null
            ? Config.autoConfigure(context)
            : Config.fromKubeconfig(context, kubeconfig.toRealPath().toFile());
    // For a context that it does not find, the client would quietly take another cluster.
    NamedContext chosen = config.getCurrentContext();
    if (context != null && (chosen == null || !context.equals(chosen.getName()))) {
      throw new JobException(Reason.InvalidSpec, "the kubeconfig has no context " + context);
    }
    boolean isInPod = kubeconfig == null && System.getenv("KUBERNETES_SERVICE_HOST") != null;
    if (chosen == null && !isInPod) {
      throw new JobException(
          Reason.InvalidSpec,
          "no cluster is chosen: set KUBECONFIG and its current context, or give --kubeconfig and --context");
    }
    config.setNamespace(
        requireNonNullElse(namespace, requireNonNullElse(config.getNamespace(), "default")));
    config.setRequestRetryBackoffLimit(RETRIES);
    return new KubernetesClientBuilder().withConfig(config).build();
  }
}
