package io.wordmill.operator.report;

import static io.wordmill.spec.Stage.MAP;
import static io.wordmill.spec.Stage.PLAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.RunStatus;
import io.wordmill.operator.decide.Scene;
import io.wordmill.spec.Reason;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NoticeTest {
  @Test
  void eachChangeIsAnnouncedOnce() {
    Scene scene = new Scene();
    List<RunStatus> statuses =
        List.of(
            RunStatus.UNSEEN,
            scene.status(),
            scene.unschedulable(PLAN, 0).status(),
            scene.edit("retries: 1").status(),
            scene.withoutPods().mapping().fails(MAP, 0, Reason.InputDamaged, "cut").status(),
            scene.after(90).status(),
            scene.edit("runId: b").complete().status());

    Stream<Notice> notices =
        IntStream.range(1, statuses.size())
            .boxed()
            .flatMap(i -> Notice.between(statuses.get(i - 1), statuses.get(i)).stream());

    assertThat(notices.map(Notice::reason))
        .containsExactly(
            "Started",
            "Unschedulable",
            "TaskFailed",
            "InputDamaged",
            "WorkDirectoryLeft",
            "Started",
            "Complete");
  }
}
