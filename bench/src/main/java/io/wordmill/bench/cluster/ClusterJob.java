package io.wordmill.bench.cluster;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.wordmill.bench.measure.Sample;
import io.wordmill.bench.measure.Sample.Phase;
import io.wordmill.bench.measure.Work;
import io.wordmill.crds.RunStatus;
import io.wordmill.crds.WordCountJob;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/**
 * A WordCountJob, from its creation until a watch sees it Complete.
 *
 * @param inputFields those of the spec's {@code input} beside its paths, as YAML
 * @param tokenizer the spec's {@code tokenizer} field, as YAML
 * @param map the spec's {@code map} field, as YAML
 */
public record ClusterJob(
    Namespace namespace,
    String input,
    String inputFields,
    String tokenizer,
    String output,
    String map)
    implements Work {
  public ClusterJob(Namespace namespace, String input, String output, String map) {
    this(namespace, input, "", "{}", output, map);
  }

  @Override
  public Sample run() throws IOException {
    return run(
        (timeline, start, end, _) ->
            timeline.phases(
                List.of(Stage.PLAN, Stage.MAP, Stage.REDUCE), "The operator reacts", start, end));
  }

  /** Looks at a job that has completed, while its pods are still there. */
  @FunctionalInterface
  interface Review {
    List<Phase> phases(Timeline timeline, Instant start, Instant end, RunStatus status)
        throws IOException;
  }

  Sample run(Review review) throws IOException {
    String yaml =
        """
        apiVersion: wordmill.io/v1alpha1
        kind: WordCountJob
        metadata: {name: count}
        spec: {input: {paths: ["%s"], %s}, tokenizer: %s, output: {path: "%s"}, map: %s}
        """
            .formatted(input, inputFields, tokenizer, output, map);
    WordCountJob job =
        namespace.client().getKubernetesSerialization().unmarshal(yaml, WordCountJob.class);
    try (Timeline timeline = new Timeline(namespace.client())) {
      Instant start = Instant.now();
      namespace.client().resource(job).create();
      RunStatus status =
          namespace
              .client()
              .resource(job)
              .waitUntilCondition(ClusterJob::hasEnded, Namespace.TIMEOUT_MINUTES, MINUTES)
              .getStatus();
      Instant end = Instant.now();
      if (status.holding("Complete").isEmpty() || status.failedAttempts() > 0) {
        throw new IOException("the job or one of its tasks failed: " + status);
      }
      return new Sample(
          Timeline.seconds(start, end), null, review.phases(timeline, start, end, status));
    } finally {
      namespace.remove(job);
    }
  }

  private static boolean hasEnded(WordCountJob job) {
    RunStatus status = job.getStatus();
    return status != null
        && status.holding("Complete").or(() -> status.holding("Failed")).isPresent();
  }
}
