package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.crds.RunStatus;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Command;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.Hold;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** From the last release, whose images and manifests e2e/build-released has made. */
@OnCluster
@Isolated
@Tag("chaos")
final class UpgradeIT {
  private static final String RELEASED = "target/released/manifests";
  private static final String RELEASED_WORKER = "localhost/wordmill/worker:0.1.0";

  @Test
  void byKustomize(Sandbox sandbox) throws IOException {
    Operator.uninstall();
    Cluster.kubectl("apply", "-k", RELEASED);
    InstallIT.awaitRollout(Operator.NAMESPACE);
    assertSurvives(sandbox, Operator.NAMESPACE, () -> Cluster.kubectl("apply", "-k", "manifests"));
    assertThat(runProgram(sandbox).err()).contains("MapperNotAllowed");
  }

  @Test
  void byHelm(Sandbox sandbox) throws IOException {
    InstallIT.installWithHelm(sandbox, RELEASED);
    assertSurvives(
        sandbox,
        InstallIT.HOME,
        () -> InstallIT.helm("upgrade", "wordmill", "./manifests", "--set", "allowMappers=true"));
    runProgram(sandbox).succeeded();
  }

  private static void assertSurvives(Sandbox sandbox, String operatorNamespace, Runnable upgrade) {
    CountJob complete = sandbox.job("complete").sized(1, 1).apply();
    CountJob failed = sandbox.job("failed").apply();
    CountJob running = sandbox.job("running").sized(2, 2);
    Hold mapper = running.holdMappers("1");
    running.apply();
    complete.awaitExactOutput();
    failed.awaitCondition(Condition.FAILED);
    failed.awaitCleanUp();
    mapper.awaitAttempts(1);
    List<RunStatus> finished = List.of(complete.status(), failed.status());

    upgrade.run();
    InstallIT.awaitRollout(operatorNamespace);
    mapper.release();

    RunStatus status = running.awaitExactOutput();
    assertThat(status.run().number()).isOne();
    assertThat(status.failedAttempts()).isZero();
    // Only the new operator records the image.
    assertThat(status.workerImage()).isEqualTo(RELEASED_WORKER);
    assertThat(List.of(complete.awaitExactOutput(), failed.status())).isEqualTo(finished);
    assertThat(complete.jobsEver(Stage.PLAN)).hasSize(1);
    assertThat(failed.jobsEver(Stage.PLAN)).hasSize(1);
  }

  private static Command runProgram(Sandbox sandbox) throws IOException {
    return sandbox
        .programs()
        .input(List.of("mill\n"))
        .onPods("hadoop jar $HADOOPS wordcount in out");
  }
}
