package io.wordmill.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaskReportTest {
  @Test
  void aReportSurvivesJsonWithoutAMappersCounters() throws IOException {
    TaskReport report =
        TaskReport.of(new Counters(Map.of("words", 1L << 40, "seen/a corpus word", 1L)));

    assertThat(Json.read(Json.write(report), TaskReport.class)).isEqualTo(report);
    assertThat(report.counters().values()).isEqualTo(Map.of("words", 1L << 40));
  }

  @Test
  void onlyAKnownCauseIsPermanent() {
    assertThat(exitCode(new JobException(Reason.InputNotFound, "gone")))
        .isEqualTo(TaskReport.EXIT_PERMANENT);
    assertThat(exitCode(new IOException("reset"))).isEqualTo(TaskReport.EXIT_RETRY);
    assertThat(exitCode(new OutOfMemoryError())).isEqualTo(TaskReport.EXIT_RETRY);
  }

  @Test
  void anUnexpectedErrorsMessageStaysOut() {
    assertThat(Failure.of(new NumberFormatException("a corpus word")).message())
        .contains("NumberFormatException")
        .doesNotContain("corpus");
  }

  private static int exitCode(Throwable error) {
    return TaskReport.failed(Failure.of(error)).exitCode();
  }
}
