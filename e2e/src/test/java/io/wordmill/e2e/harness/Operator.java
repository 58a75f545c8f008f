package io.wordmill.e2e.harness;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static io.wordmill.e2e.harness.Cluster.kubectl;
import static io.wordmill.e2e.harness.Waiting.await;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The operator, from its image and manifests/. Each new {@link Sandbox} puts the usual installation
 * back, so an {@code @Isolated} test may change or remove it.
 */
public final class Operator {
  public static final String NAMESPACE = "wordmill-system";

  public static final String WORKER_IMAGE = "localhost/wordmill/worker:0.2.0";
  private static final String SELECTOR = "app.kubernetes.io/name=wordmill-operator";

  private record Installation(int replicas, Map<String, String> environment) {}

  private static Installation installed;

  private Operator() {}

  static void install() {
    install(1, Map.of("WORDMILL_ALLOW_MAPPERS", "true"));
  }

  /** Applies manifests/ with other values for the operator's variables, and waits for a leader. */
  public static synchronized void install(int replicas, Map<String, String> environment) {
    Installation wanted = new Installation(replicas, environment);
    if (wanted.equals(installed)) {
      return;
    }
    List<HasMetadata> resources =
        CLIENT.getKubernetesSerialization().unmarshal(kubectl("kustomize", "manifests"));
    for (HasMetadata resource : resources) {
      if (resource instanceof Deployment deployment) {
        customize(deployment, wanted);
      }
    }
    String manifests =
        resources.stream().map(CLIENT.getKubernetesSerialization()::asYaml).collect(joining());
    Cluster.pipe(manifests, "kubectl", "apply", "--filename", "-").succeeded();
    kubectl("-n", NAMESPACE, "rollout", "status", "deployment/wordmill-operator", "--timeout=4m");
    await("the old operator to end").until(() -> pods().size() == replicas);
    leader();
    installed = wanted;
  }

  private static void customize(Deployment deployment, Installation wanted) {
    deployment.getSpec().setReplicas(wanted.replicas());
    PodTemplateSpec template = deployment.getSpec().getTemplate();
    template.getSpec().getContainers().getFirst().getEnv().stream()
        .filter(variable -> wanted.environment().containsKey(variable.getName()))
        .forEach(variable -> variable.setValue(wanted.environment().get(variable.getName())));
    // A rebuilt image keeps its name, so on a cluster that stays up only this replaces the pod.
    try {
      String image = Files.readString(Path.of("target/images/operator.id")).strip();
      template.getMetadata().getAnnotations().put("e2e.wordmill.io/image", image);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Leaves no operator running, until the next {@link #install}. */
  public static synchronized void stop() {
    installed = null;
    kubectl("-n", NAMESPACE, "scale", "deployment/wordmill-operator", "--replicas=0");
    await("the operator to end").until(() -> pods().isEmpty());
  }

  /** Leaves the cluster as if Wordmill had never been there. */
  public static synchronized void uninstall() {
    installed = null;
    // Jobs go first, while there is an operator to take their finalizers off.
    kubectl("delete", "wordcountjobs,mapreducejobs", "--all", "--all-namespaces", "--timeout=4m");
    kubectl("delete", "--kustomize", "manifests", "--ignore-not-found", "--timeout=4m");
  }

  public static List<Pod> pods() {
    return CLIENT.pods().inNamespace(NAMESPACE).withLabelSelector(SELECTOR).list().getItems();
  }

  static int restarts() {
    return pods().stream()
        .flatMap(pod -> pod.getStatus().getContainerStatuses().stream())
        .mapToInt(container -> container.getRestartCount())
        .sum();
  }

  /** Waits until a pod that exists holds the lease. */
  public static Pod leader() {
    return await("a leader").until(Operator::leaseHolder, Optional::isPresent).orElseThrow();
  }

  private static Optional<Pod> leaseHolder() {
    List<String> holders =
        CLIENT.leases().inNamespace(NAMESPACE).list().getItems().stream()
            .map(lease -> lease.getSpec().getHolderIdentity())
            .toList();
    return pods().stream().filter(pod -> holders.contains(pod.getMetadata().getName())).findFirst();
  }

  public static String log() {
    return Cluster.run("kubectl", "-n", NAMESPACE, "logs", "--selector", SELECTOR, "--tail=-1")
        .out();
  }
}
