package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.Volume;
import io.wordmill.crds.Labels;
import io.wordmill.crds.Phase;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.JobWebhook;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tenants, their limits and other people's webhooks. */
@OnCluster
final class SharedClusterIT {
  @Test
  void suspendAndParallelismChangeLiveAndKeepFinishedTasks(Sandbox sandbox) {
    CountJob job = sandbox.job("paused").sized(3, 1).with("{retries: 0, map: {parallelism: 1}}");
    Hold mappers = job.holdMappers("1|2");
    job.apply();
    mappers.awaitAttempts(1);

    job.with("suspend: true").apply();
    awaitNoActivePods(sandbox);
    assertThat(job.status().phase()).isEqualTo(Phase.Suspended);
    // A percentage follows if a mapper ran for long enough to be polled.
    assertThat(job.status().map().progress()).matches("1/3( \\(\\d+%\\))?");

    job.with("{suspend: false, map: {parallelism: 2}}").apply();
    mappers.awaitAttempts(3);
    mappers.release();

    assertThat(job.awaitExactOutput().failedAttempts()).isZero();
    assertThat(job.podsEver(Stage.MAP))
        .extracting(pod -> pod.getMetadata().getLabels().get(Labels.INDEX))
        .containsExactlyInAnyOrder("0", "1", "1", "2");
  }

  @Test
  void defaultPodsFitALimitRangeAndJobWideResourcesReachEveryStage(Sandbox sandbox) {
    sandbox
        .apply(
            """
      apiVersion: v1
      kind: LimitRange
      metadata: {name: small}
      spec: {limits: [{type: Container, default: {cpu: 400m, memory: 256Mi}, max: {memory: 512Mi}}]}
      """)
        .succeeded();
    String noResources = "{map: {resources: null}, reduce: {resources: null}}";
    CountJob plain = sandbox.job("plain").sized(1, 1).with(noResources).apply();
    CountJob sized = sandbox.job("sized").sized(1, 1).with(noResources);
    sized.with("resources: {requests: {cpu: 50m, memory: 300Mi}, limits: {cpu: 2}}").apply();

    plain.awaitExactOutput();
    sized.awaitExactOutput();
    for (Stage stage : List.of(Stage.PLAN, Stage.MAP, Stage.REDUCE)) {
      assertThat(
              sized
                  .podsEver(stage)
                  .getFirst()
                  .getSpec()
                  .getContainers()
                  .getFirst()
                  .getResources()
                  .getLimits())
          .isEqualTo(Map.of("cpu", new Quantity("2"), "memory", new Quantity("300Mi")));
    }
  }

  @Test
  void aWebhookThatTimesOutIsNamedOnce(Sandbox sandbox) throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    sandbox.atEnd(() -> answer.complete("[]"));
    new JobWebhook(sandbox, _ -> answer.join());
    CountJob job = sandbox.job("stalled").sized(1, 1).apply();

    assertThat(job.awaitBlocked("JobRefused").message()).contains("jobs.e2e.wordmill.io");

    answer.complete("[]");
    BlockedIT.assertRecovers(job);
    assertThat(Operator.log().lines().filter(line -> line.contains(sandbox.namespace())))
        .hasSize(3)
        .filteredOn(line -> line.contains("JobRefused"))
        .hasSize(1);
  }

  @Test
  void podsArePlacedAsTheSpecSaysAndCarryNoToken(Sandbox sandbox) {
    String first = Cluster.nodeNames().getFirst();
    String last = Cluster.nodeNames().getLast();
    String priority = sandbox.namespace();
    Cluster.kubectl("create", "priorityclass", priority, "--value=0");
    sandbox.atEnd(() -> Cluster.kubectl("delete", "priorityclass", priority));
    sandbox.kubectl("create", "serviceaccount", "counter");
    CountJob job = sandbox.job("placed").sized(1, 1);

    job.with(
            """
        pod:
          labels: {team: books}
          annotations: {karpenter.sh/do-not-disrupt: "true"}
          serviceAccountName: counter
          priorityClassName: %s
          imagePullSecrets: [{name: registry}]
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}]
        map:
          pod:
            nodeSelector: {kubernetes.io/hostname: %s}
            tolerations: [{key: spot, operator: Exists}]
        reduce:
          resources: {limits: {memory: 300Mi}}
          pod:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%s]}]}]
        """
                .formatted(priority, first, last))
        .apply()
        .awaitExactOutput();

    PodSpec mapper = job.podsEver(Stage.MAP).getFirst().getSpec();
    PodSpec reducer = job.podsEver(Stage.REDUCE).getFirst().getSpec();
    assertThat(List.of(mapper.getNodeName(), reducer.getNodeName())).containsExactly(first, last);
    assertThat(mapper.getTolerations()).extracting(Toleration::getKey).contains("spot");
    assertThat(reducer.getTolerations()).extracting(Toleration::getKey).doesNotContain("spot");
    assertThat(reducer.getContainers().getFirst().getResources().getLimits())
        .isEqualTo(Map.of("memory", new Quantity("300Mi")));
    assertThat(sandbox.podsEver())
        .hasSize(3)
        .allSatisfy(
            pod -> {
              PodSpec spec = pod.getSpec();
              assertThat(pod.getMetadata().getLabels()).containsEntry("team", "books");
              assertThat(pod.getMetadata().getAnnotations())
                  .containsEntry("karpenter.sh/do-not-disrupt", "true")
                  .containsEntry(
                      "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes", "scratch");
              assertThat(spec.getVolumes()).extracting(Volume::getName).containsExactly("scratch");
              assertThat(spec.getServiceAccountName()).isEqualTo("counter");
              assertThat(spec.getPriorityClassName()).isEqualTo(priority);
              assertThat(spec.getImagePullSecrets())
                  .containsExactly(new LocalObjectReference("registry"));
              assertThat(spec.getTopologySpreadConstraints()).hasSize(1);
              assertThat(spec.getContainers().getFirst().getResources().getRequests())
                  .containsKeys("cpu", "memory");
            });
  }

  @Test
  void theBuiltInRolesCoverWordCountJobsButNotTheirStatus(Sandbox sandbox) {
    sandbox.kubectl("create", "rolebinding", "reader", "--clusterrole=view", "--user=reader");
    sandbox.kubectl("create", "rolebinding", "writer", "--clusterrole=edit", "--user=writer");

    await("the roles")
        .until(() -> can(sandbox, "reader", "list") && can(sandbox, "writer", "create"));

    assertThat(can(sandbox, "reader", "create")).isFalse();
    assertThat(can(sandbox, "writer", "patch", "--subresource=status")).isFalse();
  }

  @Test
  void theOperatorMayTouchNoLeaseButItsOwn(Sandbox sandbox) {
    for (String verb : List.of("get", "update", "patch")) {
      assertThat(operatorCan(verb, "leases/wordmill-operator")).as(verb).startsWith("yes");
      assertThat(operatorCan(verb, "leases/" + sandbox.namespace())).as(verb).startsWith("no");
    }
  }

  private static String operatorCan(String verb, String resource) {
    String account = "system:serviceaccount:" + Operator.NAMESPACE + ":wordmill-operator";
    return Cluster.run(
            "kubectl", "-n", Operator.NAMESPACE, "auth", "can-i", "--as", account, verb, resource)
        .out();
  }

  private static boolean can(Sandbox sandbox, String user, String verb, String... more) {
    Stream<String> words =
        Stream.of(
            "kubectl",
            "-n",
            sandbox.namespace(),
            "auth",
            "can-i",
            "--as",
            user,
            verb,
            "wordcountjobs");
    return Cluster.run(Stream.concat(words, Stream.of(more)).toArray(String[]::new))
        .out()
        .strip()
        .equals("yes");
  }

  private static void awaitNoActivePods(Sandbox sandbox) {
    await("the pods to stop")
        .until(
            () ->
                sandbox
                    .kubectl("get", "pods", "--field-selector=status.phase!=Succeeded")
                    .isEmpty());
  }
}
