package io.wordmill.operator.observe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.wordmill.crds.Run;
import io.wordmill.crds.RunStatus;
import io.wordmill.crds.StageStatus;
import io.wordmill.crds.StagedJob;
import io.wordmill.crds.StagedJobSpec;
import io.wordmill.operator.children.Names;
import io.wordmill.operator.children.Work;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskProgress;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a decision may depend on.
 *
 * @param pods every pod, also of Jobs that are gone
 * @param warning why a Job or pod does not start, where only an event says so
 * @param workload what Kueue says of the Job that is queued or gone
 * @param refusal the API server's answer to the Job that was just sent
 * @param namespaceIsEnding the namespace was looked up, and is being deleted
 * @param progress what running workers have answered, by the UID of their pod
 */
public record Observation(
    Pipeline pipeline,
    RunStatus status,
    List<StageJob> jobs,
    List<WorkerPod> pods,
    @Nullable Warning warning,
    @Nullable Workload workload,
    @Nullable Refusal refusal,
    boolean namespaceIsEnding,
    Map<String, TaskProgress> progress,
    Instant now) {

  /** Low, because the input may be compressed. A wrong guess only costs time. */
  private static final long SMALL_INPUT_BYTES = 10_000_000;

  public static Observation of(
      Pipeline pipeline, Collection<Job> jobs, Collection<Pod> pods, Instant now) {
    // In a fixed order, so that the same cluster gives the same status.
    List<WorkerPod> workers =
        pods.stream()
            .map(CachedPod::read)
            .sorted(Comparator.comparing(WorkerPod::created).thenComparing(WorkerPod::name))
            .toList();
    List<StageJob> stageJobs =
        jobs.stream()
            .map(it -> StageJob.read(it, workers))
            .sorted(Comparator.comparing(StageJob::name))
            .toList();
    RunStatus status = pipeline.resource().statusOrUnseen();
    return new Observation(
        pipeline, status, stageJobs, workers, null, null, null, false, Map.of(), now);
  }

  public StagedJob<?> resource() {
    return pipeline.resource();
  }

  public StagedJobSpec spec() {
    return resource().getSpec();
  }

  /** The run in the status, once there is one. */
  public Run run() {
    return requireNonNull(status.run());
  }

  /** For the run's stages. The input's size is known once it is planned. */
  public Work work() {
    Work work = pipeline.work(run());
    long inputBytes = new Counters(status.counters()).get(Counter.INPUT_BYTES);
    // A user's code may take any time over a few bytes.
    return inputBytes > 0 && inputBytes < SMALL_INPUT_BYTES && pipeline.userCode().isEmpty()
        ? work.withSmallInput()
        : work;
  }

  public StageStatus statusOf(IndexedStage stage) {
    return requireNonNullElse(status.of(stage.name()), StageStatus.of(1));
  }

  /** The first stage that is not over; none once the output is committed. */
  public Optional<IndexedStage> currentStage() {
    return pipeline.stages().stream()
        .filter(it -> statusOf(it).completionTime() == null)
        .findFirst();
  }

  /** By name, as a stage's functions have no equality. */
  public boolean isAt(IndexedStage stage) {
    return currentStage().filter(it -> it.name() == stage.name()).isPresent();
  }

  public Optional<StageJob> jobOf(Stage stage) {
    String name = Names.job(run(), stage);
    return jobsOfRun().filter(it -> it.name().equals(name)).findFirst();
  }

  public Stream<StageJob> jobsOfRun() {
    return jobs.stream().filter(it -> isOfRun(it.run()));
  }

  public Stream<WorkerPod> podsOfRun() {
    return pods.stream().filter(it -> isOfRun(it.run()));
  }

  public Optional<Workload> workloadOf(String jobUid) {
    return Optional.ofNullable(workload).filter(it -> it.jobUid().equals(jobUid));
  }

  public boolean hasReached(Instant time) {
    return !now.isBefore(time);
  }

  public Observation withStatus(RunStatus next) {
    return new Observation(
        pipeline, next, jobs, pods, warning, workload, refusal, namespaceIsEnding, progress, now);
  }

  public Observation withWarning(Warning found) {
    return new Observation(
        pipeline, status, jobs, pods, found, workload, refusal, namespaceIsEnding, progress, now);
  }

  public Observation withWorkload(Workload found) {
    return new Observation(
        pipeline, status, jobs, pods, warning, found, refusal, namespaceIsEnding, progress, now);
  }

  public Observation withRefusal(Refusal answer) {
    return new Observation(
        pipeline, status, jobs, pods, warning, workload, answer, namespaceIsEnding, progress, now);
  }

  public Observation withProgress(Map<String, TaskProgress> answers) {
    return new Observation(
        pipeline, status, jobs, pods, warning, workload, refusal, namespaceIsEnding, answers, now);
  }

  public Observation inEndingNamespace() {
    return new Observation(
        pipeline, status, jobs, pods, warning, workload, refusal, true, progress, now);
  }

  private boolean isOfRun(String name) {
    return status.run() != null && status.run().name().equals(name);
  }
}
