package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A gigabyte of real text, against the part files that Hadoop's own WordCount wrote for it. */
@OnCluster
@Isolated
@Tag("chaos")
final class LargeInputsIT {
  private static final String POD_OF_512_MI =
      "{resources: {requests: {memory: 512Mi}, limits: {memory: 512Mi}}}";

  @Test
  void proseIsCountedAsHadoopCountsItByMappersOnBothNodes(Sandbox sandbox) throws IOException {
    CountJob job = sandbox.job("prose");
    job.with("{map: {splitSize: 256Mi, resources: null}, reduce: {resources: null}}");

    assertCountsAsHadoop(sandbox, job, "prose", 3);

    assertThat(job.podsEver(Stage.MAP))
        .hasSizeGreaterThanOrEqualTo(4)
        .extracting(pod -> pod.getSpec().getNodeName())
        .containsAll(Cluster.nodeNames());
  }

  @Test
  void twelveMillionDistinctWordsPassThroughPodsOf512Mi(Sandbox sandbox) throws IOException {
    // One split, so that a single mapper meets every word.
    CountJob job = sandbox.job("linux").with("map: {splitSize: 4Gi}");
    job.with("map: " + POD_OF_512_MI).with("reduce: " + POD_OF_512_MI);

    assertCountsAsHadoop(sandbox, job, "linux", 2);

    assertThat(job.status().counters().get("distinctWords")).isGreaterThan(12_000_000);
  }

  private static void assertCountsAsHadoop(Sandbox sandbox, CountJob job, String text, int parts)
      throws IOException {
    List<String> reference =
        Cluster.run("bench/run", "reference", text, String.valueOf(parts))
            .succeeded()
            .out()
            .lines()
            .toList();
    Path corpus = Path.of(reference.getFirst());
    Path hadoopsOutput = Path.of(reference.getLast());
    assertThat(Files.size(corpus)).isGreaterThanOrEqualTo(1_000_000_000);
    try (OutputStream out = sandbox.hdfs().create(job.directory() + "/in/text")) {
      Files.copy(corpus, out);
    }

    job.with("{retries: 0, reduce: {partitions: %d}}".formatted(parts));
    job.apply().awaitCondition(Condition.COMPLETE);

    assertThat(job.podsEver(Stage.REDUCE)).hasSize(parts);
    assertThat(sandbox.hdfs().list(job.directory() + "/out"))
        .filteredOn(name -> name.startsWith("part-"))
        .hasSize(parts);
    for (int index = 0; index < parts; index++) {
      String part = "part-r-%05d".formatted(index);
      byte[] ours = sandbox.hdfs().read(job.directory() + "/out/" + part);
      assertThat(Arrays.mismatch(ours, Files.readAllBytes(hadoopsOutput.resolve(part))))
          .as("the offset of the first difference in " + part)
          .isEqualTo(-1);
    }
  }
}
