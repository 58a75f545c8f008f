package io.wordmill.operator.observe;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.wordmill.crds.Run;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.children.Names;
import io.wordmill.spec.Stage;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a decision may depend on.
 *
 * @param attempts every pod, also of Jobs that are gone
 * @param warning why a Job or pod makes no move, where only an event tells
 * @param refusal what the API server said to the Job that was just sent
 * @param namespaceIsEnding the namespace was asked about, and is being deleted
 */
public record Observation(
    WordCountJob job,
    WordCountJobStatus status,
    List<StageJob> jobs,
    List<Attempt> attempts,
    @Nullable Warning warning,
    @Nullable Refusal refusal,
    boolean namespaceIsEnding,
    Instant now) {

  public static Observation of(
      WordCountJob job, Collection<Job> jobs, Collection<Pod> pods, Instant now) {
    // In a fixed order, so that the same cluster gives the same status.
    List<Attempt> attempts =
        pods.stream()
            .map(CachedPod::attemptOf)
            .sorted(Comparator.comparing(Attempt::created).thenComparing(Attempt::name))
            .toList();
    List<StageJob> stageJobs =
        jobs.stream()
            .map(it -> StageJob.read(it, attempts))
            .sorted(Comparator.comparing(StageJob::name))
            .toList();
    return new Observation(job, job.statusOrUnseen(), stageJobs, attempts, null, null, false, now);
  }

  public WordCountJobSpec spec() {
    return job.getSpec();
  }

  /** The run that the status speaks of, once there is one. */
  public Run run() {
    return requireNonNull(status.run());
  }

  public Optional<StageJob> jobOf(Stage stage) {
    String name = Names.job(run(), stage);
    return jobsOfRun().filter(it -> it.name().equals(name)).findFirst();
  }

  public Stream<StageJob> jobsOfRun() {
    return jobs.stream().filter(it -> isOfRun(it.run()));
  }

  public Stream<Attempt> attemptsOfRun() {
    return attempts.stream().filter(it -> isOfRun(it.run()));
  }

  public Observation withStatus(WordCountJobStatus newStatus) {
    return new Observation(
        job, newStatus, jobs, attempts, warning, refusal, namespaceIsEnding, now);
  }

  public Observation withWarning(Warning newWarning) {
    return new Observation(
        job, status, jobs, attempts, newWarning, refusal, namespaceIsEnding, now);
  }

  public Observation withRefusal(Refusal newRefusal) {
    return new Observation(
        job, status, jobs, attempts, warning, newRefusal, namespaceIsEnding, now);
  }

  public Observation inEndingNamespace() {
    return new Observation(job, status, jobs, attempts, warning, refusal, true, now);
  }

  private boolean isOfRun(String name) {
    return status.run() != null && status.run().name().equals(name);
  }
}
