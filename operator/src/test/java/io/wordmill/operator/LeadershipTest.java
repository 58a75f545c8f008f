package io.wordmill.operator;

import static io.wordmill.operator.MockCluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.quarkus.runtime.ApplicationLifecycleManager;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LeadershipTest {
  private static final String LEASE = "wordmill-operator";

  @AutoClose private final MockCluster cluster = new MockCluster();

  @Test
  void aReplicaStandsByUntilTheLeaseIsFreeAndReleasesItWhenItStops() {
    cluster.client.resource(leaseOfAnother()).create();
    cluster.createJob();

    Leadership replica = cluster.startOperator();
    await().until(() -> replica.role() == Leadership.Role.STANDING_BY);
    assertThat(cluster.metrics.get("wordmill.leader").gauge().value()).isZero();
    assertThat(cluster.stageJobs()).isEmpty();

    cluster.client.leases().withName(LEASE).delete();
    await().until(() -> replica.role() == Leadership.Role.LEADING);
    await().until(() -> cluster.stageJobs().size() == 1);
    assertThat(cluster.metrics.get("wordmill.leader").gauge().value()).isOne();
    assertThat(replica.deadWatches()).isEmpty();
    assertThat(leaseSeconds()).isEqualTo(15);

    cluster.stopOperator();
    // The client releases a lease by making it expire.
    await().until(() -> leaseSeconds() == 1);
  }

  @Test
  void aLeaderThatLosesTheLeaseExits() {
    Leadership replica = cluster.startOperator();
    await().until(() -> replica.role() == Leadership.Role.LEADING);
    assertThat(ApplicationLifecycleManager.getExitCode()).isNotEqualTo(1);

    // The leader's renewal may conflict with this write.
    await()
        .ignoreExceptions()
        .until(() -> cluster.client.resource(leaseOfAnother()).update() != null);

    await().until(() -> ApplicationLifecycleManager.getExitCode() == 1);
  }

  private int leaseSeconds() {
    return cluster.client.leases().withName(LEASE).require().getSpec().getLeaseDurationSeconds();
  }

  private static Lease leaseOfAnother() {
    ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
    return new LeaseBuilder()
        .withNewMetadata()
        .withName(LEASE)
        .endMetadata()
        .withNewSpec()
        .withHolderIdentity("another")
        .withLeaseDurationSeconds(3_600)
        .withLeaseTransitions(0)
        .withAcquireTime(now)
        .withRenewTime(now.plusHours(1))
        .endSpec()
        .build();
  }
}
