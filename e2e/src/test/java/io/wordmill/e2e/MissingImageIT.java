package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** As {@link BlockedIT}, for the one cause that lies in the installation. */
@OnCluster
@Isolated
@Tag("chaos")
final class MissingImageIT {
  @Test
  void anImageThatCannotBePulledIsNamedAndTheJobGoesOnOnceItIsThere(Sandbox sandbox) {
    String image = "localhost/wordmill/worker:" + sandbox.namespace();
    Operator.install(1, Map.of("WORDMILL_WORKER_IMAGE", image));
    CountJob job = sandbox.job("no-image").sized(1, 1).apply();

    assertThat(job.awaitBlocked("ImagePullFailed").message()).contains(image);

    for (String node : Cluster.nodeNames()) {
      Cluster.NODES.ctr(node, "images", "tag", Operator.WORKER_IMAGE, image);
    }
    BlockedIT.assertRecovers(job);
  }
}
