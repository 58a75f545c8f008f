package io.wordmill.e2e.harness;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * One test's own namespace, which enforces the restricted Pod Security level, and its own directory
 * on HDFS. A test method gets one by naming it as a parameter, in an {@link OnCluster} class.
 */
public final class Sandbox implements AutoCloseable {
  private final String namespace;
  private final int operatorRestarts;
  private final Map<String, HasMetadata> everSeen = new ConcurrentHashMap<>();
  private final Deque<AutoCloseable> undo = new ArrayDeque<>();
  private Hdfs hdfs;
  private int jobs;

  Sandbox() {
    Operator.install();
    operatorRestarts = Operator.restarts();
    namespace =
        CLIENT
            .resource(
                new NamespaceBuilder()
                    .withNewMetadata()
                    .withGenerateName("e2e-")
                    .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                    .endMetadata()
                    .build())
            .create()
            .getMetadata()
            .getName();
    remember(CLIENT.pods().inNamespace(namespace));
    remember(CLIENT.batch().v1().jobs().inNamespace(namespace));
    Waiting.await("the namespace's service account")
        .until(
            () ->
                CLIENT.serviceAccounts().inNamespace(namespace).withName("default").get() != null);
  }

  public String namespace() {
    return namespace;
  }

  /** The HDFS that tests share, unless {@link #ownHdfs} came first. */
  public Hdfs hdfs() {
    if (hdfs == null) {
      hdfs = Hdfs.shared();
    }
    return hdfs;
  }

  /** Starts an HDFS that this test may break. */
  public Hdfs ownHdfs() {
    hdfs = new Hdfs();
    atEnd(hdfs);
    return hdfs;
  }

  /** A job with a directory of its own. It does not exist in the cluster until it is applied. */
  public CountJob job(String name) {
    return new CountJob(this, name, "/" + namespace + "/" + jobs++);
  }

  /** A user of Hadoop programs, with a home directory of its own. */
  public Programs programs() throws IOException {
    return new Programs(this, namespace + "-" + jobs++);
  }

  /** Runs kubectl in this namespace. It must succeed. */
  public String kubectl(String... arguments) {
    return Cluster.kubectl(
        Stream.concat(Stream.of("--namespace", namespace), Stream.of(arguments))
            .toArray(String[]::new));
  }

  /** Runs a subcommand of the command in this namespace, whatever comes of it. */
  public Command wordmill(String... arguments) {
    return Cluster.run(
        Stream.of(List.of("./wordmill"), List.of(arguments), List.of("-n", namespace))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  /** Waits for a running pod with these labels, given as to kubectl's selector. */
  public Pod runningPod(String selector) {
    var pods =
        CLIENT
            .pods()
            .inNamespace(namespace)
            .withLabelSelector(selector)
            .withField("status.phase", "Running");
    return Waiting.await("a running pod with " + selector)
        .until(() -> pods.list().getItems(), found -> !found.isEmpty())
        .getFirst();
  }

  /** Runs {@code kubectl apply} in this namespace, whatever comes of it. */
  public Command apply(String manifest) {
    return Cluster.pipe(manifest, "kubectl", "--namespace", namespace, "apply", "--filename", "-");
  }

  /** Undoes something when the test ends, however it ends. The last is undone first. */
  public void atEnd(AutoCloseable action) {
    undo.push(action);
  }

  /** Every pod that the namespace has held, as it was last seen. */
  public List<Pod> podsEver() {
    return seen(Pod.class);
  }

  /** Every batch Job that the namespace has held, as it was last seen. */
  public List<Job> jobsEver() {
    return seen(Job.class);
  }

  /** Everything that someone who may read the namespace can see, but for its Secrets. */
  public String visibleState() {
    StringBuilder state = new StringBuilder();
    state.append(kubectl("get", "events", "--sort-by", ".metadata.creationTimestamp"));
    state.append(kubectl("get", "jobs,pods", "--output", "wide"));
    for (Pod pod : podsEver()) {
      String name = pod.getMetadata().getName();
      state.append("--- log of " + name + "\n");
      state.append(
          Cluster.run("kubectl", "-n", namespace, "logs", "--request-timeout=5s", name).out());
    }
    return state
        + Cluster.run("kubectl", "-n", namespace, "get", "wcj,mrj,jobs,pods", "-o", "yaml").out();
  }

  /** Where jobs, pods and the operator stand. It has an answer even if Wordmill is uninstalled. */
  Map<String, String> stateInBrief() {
    return Map.of(
        "jobs", listing("-n", namespace, "wcj,mrj", "--output=wide"),
        "pods", listing("-n", namespace, "pods"),
        "warnings", listing("-n", namespace, "events", "--field-selector=type=Warning"),
        "operator", listing("-n", Operator.NAMESPACE, "pods") + Operator.log());
  }

  private static String listing(String... arguments) {
    Stream<String> get = Stream.of("kubectl", "get", "--no-headers");
    Command command = Cluster.run(Stream.concat(get, Stream.of(arguments)).toArray(String[]::new));
    return "(" + command.out() + command.err() + ")";
  }

  /** Jobs outlive a crash of the operator so well that no other assertion would notice one. */
  void assertOperatorDidNotCrash() {
    assertThat(Operator.restarts()).as("restarts of the operator").isEqualTo(operatorRestarts);
  }

  @Override
  public void close() {
    CLIENT.namespaces().withName(namespace).delete();
    while (!undo.isEmpty()) {
      try {
        undo.pop().close();
      } catch (Exception e) {
        throw new AssertionError("could not undo what the test did", e);
      }
    }
  }

  private <T> List<T> seen(Class<T> kind) {
    return everSeen.values().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private <T extends HasMetadata> void remember(Informable<T> resources) {
    atEnd(
        resources.inform(
            new ResourceEventHandler<T>() {
              @Override
              public void onAdd(T resource) {
                everSeen.put(resource.getMetadata().getUid(), resource);
              }

              @Override
              public void onUpdate(T before, T resource) {
                onAdd(resource);
              }

              @Override
              public void onDelete(T resource, boolean stateUnknown) {
                onAdd(resource);
              }
            }));
  }
}
