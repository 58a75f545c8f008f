package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.wordmill.crds.Condition;
import io.wordmill.devhdfs.HdfsServers;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each test breaks an HDFS of its own under a running job. */
@OnCluster
@Tag("chaos")
final class HdfsFaultsIT {
  private static final String LITTLE_PATIENCE =
      "hadoop: {properties: {wordmill.hdfs.retry.seconds: '5'}}";

  @Test
  void aJobOutlivesNameNodeRestartsInMapAndInReduce(Sandbox sandbox) throws IOException {
    HdfsServers servers = sandbox.ownHdfs().servers();
    CountJob job = sandbox.job("restarted").sized(3, 2);
    List<Hold> holds = List.of(job.holdMappers("1"), job.holdReducers("1"));
    job.apply();

    for (Hold hold : holds) {
      hold.awaitAttempts(1);
      servers.stopNameNode();
      hold.release();
      servers.startNameNode();
    }

    job.awaitExactOutput();
  }

  @Test
  void aJobOutlivesOneOfTwoDataNodes(Sandbox sandbox) {
    HdfsServers servers = sandbox.ownHdfs().servers();
    CountJob job = sandbox.job("one-replica").sized(4, 2).with("map: {parallelism: 1}");
    Hold mapper = job.holdMappers("1");
    job.apply();

    mapper.awaitAttempts(1);
    servers.stopDataNode();
    mapper.release();

    job.awaitExactOutput();
  }

  @Test
  void withHdfsGoneForGoodAJobFailsAndNamesWhatItLeft(Sandbox sandbox) {
    HdfsServers servers = sandbox.ownHdfs().servers();
    CountJob job = sandbox.job("stranded").with(LITTLE_PATIENCE).with("retries: 1");
    String workDirectory = job.applyAndHoldInMap().status().workDirectory().path();

    servers.close();

    Condition failed = job.awaitCondition(Condition.FAILED);
    assertThat(failed.reason()).isEqualTo("StorageFailed");
    assertThat(failed.message()).contains(servers.uri().getAuthority());
    assertThat(job.awaitCleanUp().leftBehind())
        .singleElement()
        .asString()
        .startsWith(workDirectory);
  }

  @Test
  void withHdfsDownADeletionEndsAndReportsWhatItLeft(Sandbox sandbox) {
    HdfsServers servers = sandbox.ownHdfs().servers();
    CountJob job = sandbox.job("abandoned").applyAndHoldInMap();
    String workDirectory = job.status().workDirectory().path();

    servers.close();
    job.resource().delete();

    await("the deletion").until(() -> job.resource().get() == null);
    await("the event")
        .untilAsserted(
            () ->
                assertThat(job.events())
                    .filteredOn(Event::getReason, "WorkDirectoryLeft")
                    .extracting(Event::getMessage)
                    .anyMatch(message -> message.contains(workDirectory)));
  }
}
