package io.wordmill.operator.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DriversTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | status: {phase: Pending}
          false | status: {phase: Running, containerStatuses: [{state: {running: {}}}]}
          true  | status: {phase: Failed}
          true  | status: {containerStatuses: [{lastState: {terminated: {finishedAt: "2030-01-01T00:05:00Z"}}}]}
          false | status: {containerStatuses: [{lastState: {terminated: {finishedAt: "2029-12-31T00:00:00Z"}}}]}
          false | metadata: {deletionTimestamp: "2030-01-01T00:11:00Z"}
          true  | metadata: {deletionTimestamp: "2030-01-01T00:09:00Z"}
          """)
  void aDriverIsGoneOnceItsPodHasEndedOrRestartedOrIsOverdue(boolean isGone, String pod)
      throws IOException {
    Instant created = Instant.parse("2030-01-01T00:00:00Z");
    assertThat(Drivers.isGone(new YAMLMapper().readTree(pod), created, created.plusSeconds(600)))
        .isEqualTo(isGone);
  }
}
