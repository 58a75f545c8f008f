package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import org.junit.jupiter.api.Test;

/** Pods cannot run: status says why within 30 s, and the job goes on once that is mended. */
@OnCluster
final class BlockedIT {
  @Test
  void aQuotaRefusal(Sandbox sandbox) {
    sandbox.kubectl("create", "quota", "tight", "--hard=pods=0");
    sandbox.kubectl("wait", "quota/tight", "--for=jsonpath={.status.hard.pods}=0", "--timeout=4m");
    CountJob job = sandbox.job("over-quota").sized(1, 1).apply();

    assertThat(job.awaitBlocked("PodsRefused").message()).contains("exceeded quota", "tight");

    sandbox.kubectl("delete", "quota", "tight");
    assertRecovers(job);
  }

  @Test
  void anUnschedulablePod(Sandbox sandbox) {
    String label = "e2e.wordmill.io/" + sandbox.namespace();
    CountJob job = sandbox.job("no-node").sized(1, 1);
    job.with("pod: {nodeSelector: {%s: wanted}}".formatted(label)).apply();

    assertThat(job.awaitBlocked("Unschedulable").message()).contains("selector");

    Cluster.kubectl("label", "nodes", "--all", label + "=wanted");
    sandbox.atEnd(() -> Cluster.kubectl("label", "nodes", "--all", label + "-"));
    assertRecovers(job);
  }

  @Test
  void anOomKill(Sandbox sandbox) {
    CountJob job = sandbox.job("starved").sized(1, 1);
    job.with("map: {resources: {requests: {memory: 24Mi}, limits: {memory: 24Mi}}}").apply();
    await("the kill")
        .until(
            () ->
                sandbox.podsEver().stream()
                    .anyMatch(pod -> pod.getStatus().getPhase().equals("Failed")));

    assertThat(job.awaitBlocked("OutOfMemory").message()).containsIgnoringCase("memory");

    job.with("map: {resources: {limits: {memory: 512Mi}}}").apply();
    assertRecovers(job);
  }

  static void assertRecovers(CountJob job) {
    assertThat(job.awaitExactOutput().holding(Condition.BLOCKED)).isEmpty();
  }
}
