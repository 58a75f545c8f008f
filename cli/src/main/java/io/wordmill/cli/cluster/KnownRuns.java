package io.wordmill.cli.cluster;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.wordmill.cli.flags.Arguments;
import io.wordmill.crds.LeftBehind;
import io.wordmill.crds.RunStatus;
import io.wordmill.crds.WordCountJob;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The runs that a cluster knows. Any other may still be live, as clusters can share storage.
 *
 * @param live each unfinished run's WordCountJob, as {@code namespace/name}
 */
public record KnownRuns(Map<String, String> live, Set<String> over) {
  public static final KnownRuns NONE = new KnownRuns(Map.of(), Set.of());

  public static KnownRuns ask(Arguments given) throws IOException, InterruptedException {
    return ClusterFlags.withClient(
        given,
        client -> {
          var jobs = client.resources(WordCountJob.class);
          if (given.find(ClusterFlags.NAMESPACE).isEmpty()) {
            try {
              return of(jobs.inAnyNamespace().list().getItems());
            } catch (KubernetesClientException e) {
              if (e.getCode() != HTTP_FORBIDDEN) {
                throw e;
              }
            }
          }
          return of(jobs.list().getItems());
        });
  }

  public Optional<String> jobRunning(String run) {
    return Optional.ofNullable(live.get(run));
  }

  private static KnownRuns of(List<WordCountJob> jobs) {
    Map<String, String> live = new HashMap<>();
    Set<String> over = new HashSet<>();
    for (WordCountJob job : jobs) {
      RunStatus status = job.statusOrUnseen();
      if (status.run() == null) {
        continue;
      }
      if (status.phase().isFinished()) {
        over.add(status.run().name());
      } else {
        live.put(
            status.run().name(),
            job.getMetadata().getNamespace() + "/" + job.getMetadata().getName());
      }
      status.leftBehind().forEach(entry -> LeftBehind.runOf(entry).ifPresent(over::add));
    }
    return new KnownRuns(live, over);
  }
}
