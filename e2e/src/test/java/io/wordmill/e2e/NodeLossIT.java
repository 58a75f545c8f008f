package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.RunStatus;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A node drops off the network while its pods go on running. */
@OnCluster
@Isolated
@Tag("chaos")
final class NodeLossIT {
  @Test
  void tasksRunElsewhereWithinThreeMinutesAndOldAttemptsChangeNothing(Sandbox sandbox) {
    // The worst node to lose: the operator is on it too.
    String lost = Operator.leader().getSpec().getNodeName();
    CountJob job = sandbox.job("cut-off").sized(3, 2).with("retries: 0");
    Hold mappers = job.holdMappers("\\d+");
    List<String> others = Cluster.nodeNames().stream().filter(node -> !node.equals(lost)).toList();
    sandbox.atEnd(() -> others.forEach(node -> Cluster.kubectl("uncordon", node)));
    others.forEach(node -> Cluster.kubectl("cordon", node));
    job.apply();
    mappers.awaitAttempts(3);
    others.forEach(node -> Cluster.kubectl("uncordon", node));

    assertThat(runs(Stage.MAP, lost, sandbox)).isTrue();
    Cluster.NODES.cut(lost);
    sandbox.atEnd(() -> Cluster.NODES.heal(lost));
    mappers.release();

    await("the mappers to succeed on another node")
        .atMost(Duration.ofMinutes(3))
        .until(() -> job.status().map().done() == 3);
    RunStatus finished = job.awaitExactOutput();
    long written = sandbox.hdfs().status(job.directory() + "/out").getModificationTime();

    Cluster.NODES.heal(lost);
    await("the old attempts to end").until(() -> !runs(Stage.MAP, lost, sandbox));

    assertThat(job.awaitExactOutput()).isEqualTo(finished);
    assertThat(sandbox.hdfs().status(job.directory() + "/out").getModificationTime())
        .isEqualTo(written);
    Cluster.kubectl("wait", "node/" + lost, "--for=condition=Ready", "--timeout=4m");
  }

  /** Asked of the node itself, because the API has long forgotten these pods. */
  static boolean runs(Stage stage, String node, Sandbox sandbox) {
    String pods =
        "labels.\"io.kubernetes.pod.namespace\"==%s,labels.\"io.kubernetes.pod.name\"~=-%s-"
            .formatted(sandbox.namespace(), stage.label());
    String running = Cluster.NODES.ctr(node, "tasks", "list", "--quiet");
    return Cluster.NODES
        .ctr(node, "containers", "list", "--quiet", pods)
        .lines()
        .anyMatch(running::contains);
  }
}
