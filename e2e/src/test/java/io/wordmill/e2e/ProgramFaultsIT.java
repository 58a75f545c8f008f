package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Labels;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Command;
import io.wordmill.e2e.harness.Corpus;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Programs;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Programs through the loss of pods, of the operator and of a node. */
@OnCluster
@Isolated
final class ProgramFaultsIT {
  private static final String COUNT = "hadoop jar $EXAMPLES io.wordmill.examples.WordCount in out";

  @Test
  void theOutputIsTheSameWhenAMapperAReducerAndTheOperatorAreKilled(Sandbox sandbox)
      throws IOException {
    Programs programs = sandbox.programs().input(Corpus.random(1, 1).files());
    Hold mapper = programs.holdMappers();
    Hold reducer = programs.holdReducers();
    CompletableFuture<Command> driver = programs.startOnPods(COUNT);

    mapper.awaitAttempts(1);
    Cluster.kill(programs.runningPod(Labels.STAGE, "map"));
    reducer.awaitAttempts(1);
    Cluster.kill(Operator.leader());
    Cluster.kill(programs.runningPod(Labels.STAGE, "reduce"));

    assertThat(driver.join().succeeded().err()).contains("map 0 failed in pod");
    programs.assertHasHadoopsOutput(COUNT);
    assertThat(programs.jobs().getFirst().getStatus().failedAttempts()).isEqualTo(2);
  }

  @Test
  void anInstallationThatAllowsNoMappersRefusesAndStartsNoPod(Sandbox sandbox) throws IOException {
    Operator.install(1, Map.of());
    Programs programs = sandbox.programs().input(List.of("mill\n"));
    Command driver = programs.onPods(COUNT);
    assertThat(driver.exitCode()).isOne();
    assertThat(driver.err()).contains("MapperNotAllowed", "allowMappers");
    assertThat(sandbox.jobsEver()).isEmpty();
    assertThat(sandbox.hdfs().list(programs.home())).containsExactly("in");
  }

  @Test
  @Tag("chaos")
  void aReducerOnANodeThatIsCutOffAndReturnsChangesNothing(Sandbox sandbox) throws IOException {
    Programs programs = sandbox.programs().input(Corpus.random(1, 1).files());
    Hold reducer = programs.holdReducers();
    CompletableFuture<Command> driver = programs.startOnPods(COUNT);
    reducer.awaitAttempts(1);
    String lost = programs.runningPod(Labels.STAGE, "reduce").getSpec().getNodeName();

    Cluster.NODES.cut(lost);
    sandbox.atEnd(() -> Cluster.NODES.heal(lost));
    reducer.release();
    driver.join().succeeded();
    long written = sandbox.hdfs().status(programs.home() + "/out").getModificationTime();

    Cluster.NODES.heal(lost);
    await("the old attempt to end").until(() -> !NodeLossIT.runs(Stage.REDUCE, lost, sandbox));
    programs.assertHasHadoopsOutput(COUNT);
    assertThat(sandbox.hdfs().status(programs.home() + "/out").getModificationTime())
        .isEqualTo(written);
    Cluster.kubectl("wait", "node/" + lost, "--for=condition=Ready", "--timeout=4m");
  }
}
