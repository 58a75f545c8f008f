package io.wordmill.cli.cluster;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.wordmill.cli.flags.Arguments;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WordCountJobStatus;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The runs that a cluster has not finished.
 *
 * @param jobs each run's WordCountJob, as {@code namespace/name}
 * @param isComplete false if only one namespace was listed, or a job's status is out of date
 */
public record LiveRuns(Map<String, String> jobs, boolean isComplete) {
  public static final LiveRuns UNKNOWN = new LiveRuns(Map.of(), false);

  public static LiveRuns ask(Arguments given) throws IOException, InterruptedException {
    return ClusterFlags.withClient(
        given,
        client -> {
          var jobs = client.resources(WordCountJob.class);
          if (given.find(ClusterFlags.NAMESPACE).isEmpty()) {
            try {
              return of(jobs.inAnyNamespace().list().getItems(), true);
            } catch (KubernetesClientException e) {
              if (e.getCode() != HTTP_FORBIDDEN) {
                throw e;
              }
            }
          }
          return of(jobs.list().getItems(), false);
        });
  }

  public Optional<String> jobOf(String run) {
    return Optional.ofNullable(jobs.get(run));
  }

  private static LiveRuns of(List<WordCountJob> all, boolean isWholeCluster) {
    Map<String, String> jobs = new HashMap<>();
    for (WordCountJob job : all) {
      WordCountJobStatus status = job.statusOrUnseen();
      if (status.run() != null && !status.phase().isFinished()) {
        jobs.put(
            status.run().name(),
            job.getMetadata().getNamespace() + "/" + job.getMetadata().getName());
      }
    }
    return new LiveRuns(
        jobs, isWholeCluster && all.stream().allMatch(WordCountJob::hasCurrentStatus));
  }
}
