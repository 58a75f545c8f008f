package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.wordmill.crds.RunStatus;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The operator keeps nothing in memory that a job needs. */
@OnCluster
@Isolated
final class OperatorDeathIT {
  /**
   * Refuses the status that would record a job's map Job, so the operator stays between the two.
   */
  private static final String REFUSE_STATUS =
      """
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: refuse-status}
      spec:
        matchConstraints:
          resourceRules:
            - apiGroups: [wordmill.io]
              apiVersions: ["*"]
              operations: [UPDATE]
              resources: [wordcountjobs/status]
              resourceNames: [unrecorded]
        validations:
          - expression: "!object.status.?map.?startTime.hasValue()"
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: refuse-status}
      spec: {policyName: refuse-status, validationActions: [Deny]}
      """;

  @Test
  void jobsInEveryPhaseFinishWithOneJobPerStageAfterItIsKilled(Sandbox sandbox) {
    CountJob planning = sandbox.job("planning").sized(1, 1);
    // A task that is held for long would get a backup, which is a second Job.
    CountJob mapping = sandbox.job("mapping").sized(2, 1).with("backupTasks: false");
    CountJob reducing = sandbox.job("reducing").sized(1, 2).with("backupTasks: false");
    CountJob unrecorded = sandbox.job("unrecorded").sized(1, 1);
    List<CountJob> jobs = List.of(planning, mapping, reducing, unrecorded);
    List<Hold> holds =
        List.of(planning.holdPlanner(), mapping.holdMappers("1"), reducing.holdReducers("1"));
    Hold lastPlanner = unrecorded.holdPlanner();
    jobs.forEach(CountJob::apply);
    refuseStatus(sandbox);
    lastPlanner.release();
    holds.forEach(hold -> hold.awaitAttempts(1));
    await("the map Job").until(() -> !unrecorded.jobsEver(Stage.MAP).isEmpty());
    assertThat(unrecorded.status().map()).matches(map -> map == null || map.startTime() == null);

    Cluster.kill(Operator.leader());
    allowStatus();
    holds.forEach(Hold::release);

    jobs.forEach(OperatorDeathIT::assertRanOnce);
    assertThat(Operator.leader().getStatus().getContainerStatuses().getFirst().getRestartCount())
        .isPositive();
  }

  @Test
  @Tag("chaos")
  void theStandbyTakesOverWhenTheLeaderDies(Sandbox sandbox) {
    Operator.install(2, Map.of());
    CountJob job = sandbox.job("handed-over").sized(2, 2);
    Hold mapper = job.holdMappers("0|1");
    job.apply();
    mapper.awaitAttempts(2);
    Pod leader = Operator.leader();
    List<String> replicas = Operator.pods().stream().map(OperatorDeathIT::name).toList();

    // Frozen first, so that it neither gives up its lease nor comes back. No pod can replace it.
    Cluster.kubectl("cordon", "--selector", "kubernetes.io/hostname");
    sandbox.atEnd(() -> Cluster.kubectl("uncordon", "--selector", "kubernetes.io/hostname"));
    Cluster.signal(leader, "SIGSTOP");
    CLIENT.resource(leader).withGracePeriod(1).delete();
    mapper.release();
    await("the next stage").until(() -> !job.jobsEver(Stage.REDUCE).isEmpty());

    assertThat(name(Operator.leader())).isIn(replicas).isNotEqualTo(name(leader));
    Cluster.kubectl("uncordon", "--selector", "kubernetes.io/hostname");
    assertRanOnce(job);
  }

  private static void refuseStatus(Sandbox sandbox) {
    sandbox.apply(REFUSE_STATUS).succeeded();
    sandbox.atEnd(OperatorDeathIT::allowStatus);
    String patch = "{\"status\": {\"map\": {\"startTime\": \"2027-01-01T00:00:00Z\"}}}";
    await("the policy to take effect")
        .until(
            () ->
                Cluster.run(
                        "kubectl",
                        "-n",
                        sandbox.namespace(),
                        "patch",
                        "wcj/unrecorded",
                        "--subresource=status",
                        "--type=merge",
                        "--dry-run=server",
                        "--patch",
                        patch)
                    .err()
                    .contains("refuse-status"));
  }

  private static void allowStatus() {
    Cluster.pipe(REFUSE_STATUS, "kubectl", "delete", "--ignore-not-found", "--filename", "-")
        .succeeded();
  }

  private static void assertRanOnce(CountJob job) {
    RunStatus status = job.awaitExactOutput();
    for (Stage stage : List.of(Stage.PLAN, Stage.MAP, Stage.REDUCE)) {
      assertThat(job.jobsEver(stage)).as("%s Jobs of %s", stage, job.name()).hasSize(1);
      assertThat(job.podsEver(stage)).hasSize(status.of(stage).total());
    }
  }

  private static String name(Pod pod) {
    return pod.getMetadata().getName();
  }
}
