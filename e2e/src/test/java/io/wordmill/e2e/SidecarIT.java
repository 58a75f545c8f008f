package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No service mesh runs here: the test puts a plain container into the map stage's pods. */
@OnCluster
final class SidecarIT {
  @Test
  void tasksFollowOneAnotherAndAreRetriedThoughASidecarNeverEnds(Sandbox sandbox) {
    CountJob job = sandbox.job("meshed").sized(2, 1).with("{retries: 1, map: {parallelism: 1}}");
    Hold mapper = job.holdMappers("0");
    job.apply();
    mapper.awaitAttempts(1);
    job.with("suspend: true").apply().awaitCondition(Condition.SUSPENDED);
    replaceWithSidecar(sandbox, job.jobsEver(Stage.MAP).getFirst());
    job.with("suspend: false").apply();
    mapper.awaitAttempts(2);

    Cluster.kill(job.runningPod(Stage.MAP, 0));
    mapper.release();

    assertThat(job.awaitExactOutput().failedAttempts()).isOne();
    await("every sidecar to be stopped")
        .until(
            () ->
                job.podsEver(Stage.MAP).stream()
                    .flatMap(pod -> pod.getStatus().getContainerStatuses().stream())
                    .allMatch(container -> container.getState().getTerminated() != null));
    assertThat(job.podsEver(Stage.MAP))
        .filteredOn(pod -> pod.getSpec().getContainers().size() == 2)
        .extracting((Pod pod) -> pod.getStatus().getPhase())
        .containsExactlyInAnyOrder("Failed", "Succeeded", "Succeeded");
  }

  /** As process 1, {@code sleep} ignores SIGTERM, so this sidecar even ends with a failure. */
  private static void replaceWithSidecar(Sandbox sandbox, Job job) {
    sandbox.kubectl("delete", "job", job.getMetadata().getName(), "--cascade=foreground");
    Job copy =
        job.edit()
            .editMetadata()
            .withUid(null)
            .withResourceVersion(null)
            .endMetadata()
            .editSpec()
            .withSelector(null)
            .withParallelism(0)
            .endSpec()
            .withStatus(null)
            .build();
    copy.getSpec()
        .getTemplate()
        .getMetadata()
        .getLabels()
        .keySet()
        .removeIf(key -> key.endsWith("controller-uid"));
    List<Container> containers = copy.getSpec().getTemplate().getSpec().getContainers();
    containers.add(
        containers
            .getFirst()
            .edit()
            .withName("proxy")
            .withCommand("sleep")
            .withArgs("infinity")
            .build());
    CLIENT.resource(copy).create();
  }
}
