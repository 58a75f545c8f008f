package io.wordmill.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.javaoperatorsdk.operator.health.InformerHealthIndicator;
import io.javaoperatorsdk.operator.health.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeadWatchTest {
  private record Watch(String getTargetNamespace, boolean hasSynced, boolean isWatching)
      implements InformerHealthIndicator {
    @Override
    public boolean isRunning() {
      return true;
    }

    @Override
    public Status getStatus() {
      return Status.UNKNOWN;
    }
  }

  @Test
  void aSoundNamespaceHidesNoOtherAndOnlyAWatchThatOnceWorkedAsksForARestart() {
    List<InformerHealthIndicator> watches =
        List.of(
            new Watch("sound", true, true),
            new Watch("lost", true, false),
            new Watch("forbidden", false, false));

    assertThat(DeadWatch.among("Pod", watches))
        .containsExactly(
            new DeadWatch("Pod in lost", true), new DeadWatch("Pod in forbidden", false));
  }
}
