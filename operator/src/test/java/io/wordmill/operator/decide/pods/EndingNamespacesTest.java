package io.wordmill.operator.decide.pods;

import static io.wordmill.spec.Stage.MAP;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.operator.decide.Scene;
import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.decide.outcome.Decision;
import io.wordmill.operator.observe.Observation;
import org.junit.jupiter.api.Test;

class EndingNamespacesTest {
  @Test
  void aHealthyJobCostsNoLookAtItsNamespace() {
    assertThat(EndingNamespaces.suspected(new Scene().mapping().running(MAP, 0).observe()))
        .isFalse();
  }

  @Test
  void aDeletedPodThatLingersHasItsJobDeletedOnlyIfTheNamespaceIsEnding() {
    Observation seen = new Scene().mapping().running(MAP, 0).evicted().after(15).settle().observe();

    assertThat(EndingNamespaces.suspected(seen)).isTrue();
    assertThat(EndingNamespaces.decision(seen)).isEmpty();
    assertThat(EndingNamespaces.decision(seen.inEndingNamespace()).map(Decision::action))
        .contains(new Action.Delete(seen.jobs()));
  }
}
