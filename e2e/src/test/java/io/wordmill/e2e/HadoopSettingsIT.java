package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;
import org.junit.jupiter.api.Test;

/** {@code spec.hadoop} reaches the workers: site files, properties and the user. */
@OnCluster
final class HadoopSettingsIT {
  @Test
  void propertiesOverrideTheConfigMapWhichDefinesANameservice(Sandbox sandbox) throws IOException {
    String nameNode = sandbox.hdfs().servers().uri().getAuthority();
    Configuration site = new Configuration(false);
    site.set("dfs.nameservices", "lake");
    site.set("dfs.ha.namenodes.lake", "down,up");
    site.set("dfs.namenode.rpc-address.lake.down", "127.0.0.1:1");
    site.set("dfs.namenode.rpc-address.lake.up", nameNode);
    site.set(
        "dfs.client.failover.proxy.provider.lake", ConfiguredFailoverProxyProvider.class.getName());
    site.set("dfs.blocksize", "2m");
    site.set("dfs.replication", "2");
    StringWriter xml = new StringWriter();
    site.writeXml(xml);
    sandbox.kubectl("create", "configmap", "site", "--from-literal=hdfs-site.xml=" + xml);

    CountJob job = sandbox.job("site").sized(1, 1);
    job.with(
        """
        input: {paths: ["hdfs://lake%1$s/in"]}
        output: {path: "hdfs://lake%1$s/out"}
        hadoop: {configMap: site, properties: {dfs.replication: "1"}}
        """
            .formatted(job.directory()));
    job.apply().awaitExactOutput();

    FileStatus part = sandbox.hdfs().status(job.directory() + "/out/part-r-00000");
    assertThat(part.getBlockSize()).isEqualTo(2 << 20);
    assertThat(part.getReplication()).isEqualTo((short) 1);
  }

  @Test
  void workersActAsTheHadoopUserWhateverTheirUid(Sandbox sandbox) throws IOException {
    CountJob job = sandbox.job("owner").sized(1, 1).with("hadoop: {user: alice}");
    sandbox.hdfs().reserve(job.directory(), "alice");

    job.apply().awaitExactOutput();
    assertThat(sandbox.hdfs().status(job.directory() + "/out").getOwner()).isEqualTo("alice");

    // OpenShift gives each pod a UID that no passwd file knows. A task can be run again at any
    // time.
    Job reduce = job.jobsEver(Stage.REDUCE).getFirst();
    Pod again =
        new PodBuilder()
            .withNewMetadata()
            .withName("any-uid")
            .endMetadata()
            .withNewSpecLike(reduce.getSpec().getTemplate().getSpec())
            .editFirstContainer()
            .addNewEnv()
            .withName("JOB_COMPLETION_INDEX")
            .withValue("0")
            .endEnv()
            .editSecurityContext()
            .withRunAsUser(1_000_680_000L)
            .endSecurityContext()
            .endContainer()
            .endSpec()
            .build();
    Resource<Pod> pod = CLIENT.pods().inNamespace(sandbox.namespace()).resource(again);
    pod.create();
    String phase =
        await("the pod to end")
            .until(() -> pod.get().getStatus().getPhase(), Set.of("Succeeded", "Failed")::contains);
    assertThat(phase).isEqualTo("Succeeded");
  }

  @Test
  void aDeniedPermissionFailsWithoutARetry(Sandbox sandbox) throws IOException {
    CountJob job = sandbox.job("denied").sized(1, 1).with("hadoop: {user: bob}");
    sandbox.hdfs().reserve(job.directory(), "alice");

    Condition failed = job.apply().awaitCondition(Condition.FAILED);

    assertThat(failed.reason()).isEqualTo("PermissionDenied");
    assertThat(failed.message()).contains("bob", job.directory());
    assertThat(job.podsEver(Stage.PLAN)).hasSize(1);
  }
}
