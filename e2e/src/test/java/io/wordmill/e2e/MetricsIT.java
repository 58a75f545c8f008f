package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Corpus;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The operator's metrics, which other tests' jobs add to at the same time. */
@OnCluster
final class MetricsIT {
  @Test
  void aRunShowsInTheMetricsAndEveryAlertNamesOneThatExists(Sandbox sandbox) throws IOException {
    String before = scrape();

    sandbox.job("measured").sized(1, 1).apply().awaitExactOutput();

    await("the metrics")
        .untilAsserted(
            () -> {
              String after = scrape();
              assertThat(value(after, "wordmill_jobs{phase=\"Complete\"}")).isPositive();
              Map.of(
                      "wordmill_runs_total{result=\"Complete\"}", 1,
                      "wordmill_stage_duration_seconds_count{stage=\"map\"}", 1,
                      "wordmill_bytes_total{kind=\"input\"}", Corpus.FILE_BYTES)
                  .forEach(
                      (series, least) ->
                          assertThat(value(after, series) - value(before, series))
                              .as(series)
                              .isGreaterThanOrEqualTo(least));
            });
    String alerts = Files.readString(Path.of("manifests/prometheus/alerts.yaml"));
    assertThat(Pattern.compile("wordmill_\\w+").matcher(alerts).results().map(MatchResult::group))
        .isNotEmpty()
        .allSatisfy(name -> assertThat(before).containsPattern("(?m)^" + name + "\\b"));
  }

  private static String scrape() {
    return Cluster.kubectl(
        "get",
        "--raw",
        "/api/v1/namespaces/wordmill-system/services/wordmill-operator:http/proxy/q/metrics");
  }

  private static double value(String metrics, String series) {
    return metrics
        .lines()
        .map(line -> line.replace(",}", "}"))
        .filter(line -> line.startsWith(series + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no series " + series));
  }
}
