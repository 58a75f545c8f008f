package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.wordmill.crds.Condition;
import io.wordmill.crds.FailedAttempt;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Corpus;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.s3.StoreProxy;
import io.wordmill.s3.StoreServer;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on MinIO, which pods reach through a proxy that can hold or refuse their requests. */
@OnCluster
final class ObjectStoreIT {
  private static final String SECOND_SPILL = "PUT .*/spill-1";
  private static final String FIRST_PART = "PUT .*/out/part-r-00000\\?.*";
  private static final String SECOND_PART = "PUT .*/out/part-r-00001\\?.*";
  private static final String COMMIT_LOG = ".wordmill-commits.log/out/0";

  private static StoreServer server;

  private final String bucket = server.newBucket();
  private final Corpus corpus = Corpus.random(1, 2);
  private final List<StoreProxy.Request> requests = new CopyOnWriteArrayList<>();
  private volatile String refused = "";

  /** Requests that match never reach the store. */
  private volatile String held = "";

  private String settings;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    server = StoreServer.start(StoreServer.Kind.MINIO, directory);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void connect(Sandbox sandbox) throws IOException {
    StoreProxy proxy = new StoreProxy(server.endpoint(), Cluster.NODES.hostAddress(), this::rule);
    sandbox.atEnd(proxy);
    settings =
        "s3: {endpoint: '%s', region: %s, secretName: keys}"
            .formatted(proxy.endpoint(), StoreServer.REGION);
    createSecret(sandbox, "keys", StoreServer.SECRET_KEY);
    for (int index = 0; index < corpus.files().size(); index++) {
      server.put(bucket, "in/" + index, corpus.files().get(index));
    }
  }

  @Test
  void aJobWithNoHdfsOutlivesAKilledMapperAndAKilledReducer(Sandbox sandbox) {
    held = SECOND_SPILL;
    CountJob job = job(sandbox, "killed").apply();

    awaitRequest(SECOND_SPILL);
    Cluster.kill(job.runningPod(Stage.MAP, 1));
    held = SECOND_PART;
    awaitRequest(SECOND_PART);
    assertThat(server.uploads(bucket)).contains("out/part-r-00001");
    Cluster.kill(job.runningPod(Stage.REDUCE, 1));
    held = "";

    awaitExactOutput(job);
    assertThat(job.status().recentFailures())
        .extracting(FailedAttempt::stage, FailedAttempt::index)
        .containsExactly(tuple("map", 1), tuple("reduce", 1));
    assertThat(sandbox.visibleState()).doesNotContain(StoreServer.SECRET_KEY, "hdfs://");
  }

  @Test
  void aJobThatIsDeletedLeavesNoSpillAndNoUpload(Sandbox sandbox) {
    held = SECOND_PART;
    CountJob job = job(sandbox, "deleted").apply();
    // Once a reducer sends data, it has noted its upload. Until then the upload is empty, and has
    // no owner that a clean-up could tell.
    awaitRequest(FIRST_PART);
    awaitRequest(SECOND_PART);
    assertThat(server.uploads(bucket)).containsOnly("out/part-r-00000", "out/part-r-00001");

    job.resource().delete();

    await("the job's end").until(() -> job.resource().get() == null);
    assertThat(server.keys(bucket, "")).containsExactly(COMMIT_LOG, "in/0", "in/1");
    assertThat(server.uploads(bucket)).isEmpty();
  }

  @Test
  void aRetryKeepsTheFinishedTasks(Sandbox sandbox) {
    refused = SECOND_PART;
    CountJob job = job(sandbox, "retried").apply();
    assertThat(job.awaitCondition(Condition.FAILED).message()).contains("s3:PutObject");
    await("the fence").until(() -> job.status().retryUntil() != null);
    refused = "";
    requests.clear();

    job.with("retryId: again").apply();

    awaitExactOutput(job);
    assertThat(requests).noneMatch(request -> request.is("GET .*/in/\\d"));
  }

  @Test
  void badKeysFailAtOnceAndShowNowhere(Sandbox sandbox) {
    createSecret(sandbox, "wrong", "hunter2");
    CountJob job = job(sandbox, "bad-keys").with("s3: {secretName: wrong}").apply();

    assertThat(job.awaitCondition(Condition.FAILED).reason()).isEqualTo("AuthenticationFailed");
    assertThat(job.podsEver(Stage.PLAN)).hasSize(1);
    assertThat(job.awaitCleanUp().leftBehind()).isEmpty();
    assertThat(sandbox.visibleState()).doesNotContain("hunter2");
  }

  @Test
  void objectsAndHdfsMix(Sandbox sandbox) {
    CountJob job = sandbox.job("mixed").sized(2, 1).with(settings);
    sandbox.hdfs().delete(job.directory() + "/in/1");
    server.put(bucket, "second", job.corpus().files().get(1));

    job.with("input: {paths: ['%s/in', 's3a://%s/second']}".formatted(job.uri(), bucket));

    job.apply().awaitExactOutput();
  }

  private CountJob job(Sandbox sandbox, String name) {
    return sandbox
        .job(name)
        .with(settings)
        .with(
            "{input: {paths: ['s3://%1$s/in']}, output: {path: 's3://%1$s/out'}, reduce: {partitions: 2}}"
                .formatted(bucket));
  }

  private void awaitExactOutput(CountJob job) {
    job.awaitCondition(Condition.COMPLETE);
    assertThat(server.keys(bucket, ""))
        .containsExactly(
            COMMIT_LOG,
            "in/0",
            "in/1",
            "out/_SUCCESS",
            "out/_SUMMARY.json",
            "out/part-r-00000",
            "out/part-r-00001");
    assertThat(server.keys(bucket, "out/part"))
        .map(key -> server.get(bucket, key))
        .isEqualTo(corpus.parts(2));
    assertThat(server.uploads(bucket)).isEmpty();
  }

  private void awaitRequest(String pattern) {
    await(pattern).until(() -> requests.stream().anyMatch(request -> request.is(pattern)));
  }

  private StoreProxy.Outcome rule(StoreProxy.Request request) throws InterruptedException {
    requests.add(request);
    if (request.is(held)) {
      new CountDownLatch(1).await();
    }
    return request.is(refused)
        ? StoreProxy.Outcome.error(403, "AccessDenied")
        : StoreProxy.Outcome.PASS;
  }

  private static void createSecret(Sandbox sandbox, String name, String secretKey) {
    sandbox.kubectl(
        "create",
        "secret",
        "generic",
        name,
        "--from-literal=AWS_ACCESS_KEY_ID=" + StoreServer.ACCESS_KEY,
        "--from-literal=AWS_SECRET_ACCESS_KEY=" + secretKey);
  }
}
