package io.wordmill.cli.cluster;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.wordmill.cli.flags.Arguments;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The runs that a cluster speaks of. Any other may be alive: clusters can share their storage.
 *
 * @param live each unfinished run's WordCountJob, as {@code namespace/name}
 */
public record KnownRuns(Map<String, String> live, Set<String> over) {
  public static final KnownRuns NONE = new KnownRuns(Map.of(), Set.of());

  /** An entry of {@code status.leftBehind} is a path, and then the cause in brackets. */
  private static final Pattern LEFT_BEHIND =
      Pattern.compile(Pattern.quote(WorkDirectories.PREFIX) + "([a-z0-9-]+) \\(");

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
      WordCountJobStatus status = job.statusOrUnseen();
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
      status.leftBehind().stream()
          .map(LEFT_BEHIND::matcher)
          .filter(Matcher::find)
          .forEach(entry -> over.add(entry.group(1)));
    }
    return new KnownRuns(live, over);
  }
}
