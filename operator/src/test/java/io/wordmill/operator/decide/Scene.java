package io.wordmill.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatusBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.wordmill.crds.Condition;
import io.wordmill.crds.Labels;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.children.Installation;
import io.wordmill.operator.children.Names;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.CachedPod;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.observe.Pods;
import io.wordmill.operator.observe.Refusal;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.Warning;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Json;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;

/** One WordCountJob with its Jobs and pods, which a test moves along by hand. */
final class Scene {
  static final Counters TOTALS =
      Counters.NONE.plus(Counter.WORDS, 1_000).plus(Counter.DISTINCT_WORDS, 70);
  static final TaskReport COMMITTED = new TaskReport(0, 0, TOTALS, true, null);
  static final TaskReport TEN_WORDS = TaskReport.of(Counters.NONE.plus(Counter.WORDS, 10));
  private static final KubernetesSerialization JSON = new KubernetesSerialization();

  private final WordCountJob resource = new WordCountJob();
  private final ObjectNode spec =
      yaml("{input: {paths: ['hdfs://nn/in']}, output: {path: 'hdfs://nn/out'}}");
  private final Map<String, Job> jobs = new HashMap<>();
  private final List<Pod> pods = new ArrayList<>();
  private Installation installation = new Installation("worker:1", false);
  private UnaryOperator<Observation> answers = seen -> seen;
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private int uids;

  /** A row of a policy's table: from a new resource, {@code story} leads to {@link #outcome}. */
  static DynamicTest row(String name, UnaryOperator<Scene> story, String outcome) {
    return DynamicTest.dynamicTest(
        name, () -> assertThat(story.apply(new Scene()).outcome()).isEqualTo(outcome));
  }

  Scene() {
    resource.setMetadata(
        new ObjectMetaBuilder()
            .withName("books")
            .withNamespace("team")
            .withUid("books-uid")
            .withGeneration(0L)
            .build());
    edit("{}");
  }

  /** The next decision in a line: the phase, any other reason than that, and the action. */
  String outcome() {
    Decision decision = decide();
    String phase = decision.status().phase().name();
    String reason =
        decision.status().conditions().stream().findFirst().map(Condition::reason).orElse(phase);
    String action =
        switch (decision.action()) {
          case Action.Wait _ -> "wait";
          case Action.Create(Job job) ->
              "create %s %d/%d"
                  .formatted(
                      stageOf(job.getMetadata().getName()),
                      job.getSpec().getParallelism(),
                      job.getSpec().getCompletions());
          case Action.Delete(List<StageJob> doomed) ->
              "delete "
                  + doomed.stream().map(it -> stageOf(it.name())).collect(Collectors.joining(" "));
          case Action.Resize(StageJob _, int parallelism) -> "resize to " + parallelism;
          case Action.Abandon(List<Attempt> lost) -> "abandon " + lost.size();
        };
    return phase
        + (reason.equals(phase) ? "" : " " + reason)
        + ": "
        + action
        + (decision.holdsDeletion() ? "" : ", released")
        + (decision.status().leftBehind().isEmpty() ? "" : ", left behind");
  }

  Observation observe() {
    return answers.apply(
        Observation.of(
            resource,
            jobs.values().stream().map(StageJob::trimmed).toList(),
            pods.stream().<Pod>map(CachedPod::new).toList(),
            now));
  }

  Decision decide() {
    return new Decider(installation).decide(observe());
  }

  WordCountJobStatus status() {
    return settle().resource.getStatus();
  }

  /** Lets the operator run until it has nothing to do, which it must soon reach. */
  Scene settle() {
    for (int pass = 0; pass < 10; pass++) {
      Decision decision = decide();
      boolean changed = !decision.status().equals(resource.getStatus());
      resource.setStatus(JSON.clone(decision.status()));
      if (!apply(decision.action()) && !changed) {
        return this;
      }
    }
    throw new AssertionError("the operator never comes to rest");
  }

  private boolean apply(Action action) {
    switch (action) {
      case Action.Wait _ -> {
        return false;
      }
      case Action.Create(Job job) ->
          assertThat(
                  jobs.put(
                      job.getMetadata().getName(),
                      job.edit()
                          .editMetadata()
                          .withUid("uid-" + uids++)
                          .withCreationTimestamp(now.toString())
                          .endMetadata()
                          .withStatus(new JobStatus())
                          .build()))
              .isNull();
      case Action.Delete(List<StageJob> doomed) -> doomed.forEach(job -> jobs.remove(job.name()));
      case Action.Resize(StageJob job, int parallelism) ->
          jobs.get(job.name()).getSpec().setParallelism(parallelism);
      case Action.Abandon(List<Attempt> lost) ->
          pods.stream()
              .filter(
                  pod ->
                      lost.stream().anyMatch(it -> it.name().equals(pod.getMetadata().getName())))
              .forEach(pod -> pod.getStatus().setPhase("Failed"));
    }
    return true;
  }

  /** Replaces top-level fields of the spec. */
  Scene edit(String yaml) {
    resource.setSpec(JSON.convertValue(spec.setAll(yaml(yaml)), WordCountJobSpec.class));
    resource.getMetadata().setGeneration(resource.getMetadata().getGeneration() + 1);
    return this;
  }

  Scene metadata(Consumer<ObjectMeta> change) {
    change.accept(resource.getMetadata());
    return this;
  }

  Scene delete() {
    return metadata(it -> it.setDeletionTimestamp(now.toString()));
  }

  Scene installed(String workerImage, boolean allowsMappers) {
    installation = new Installation(workerImage, allowsMappers);
    return this;
  }

  Scene after(long seconds) {
    now = now.plusSeconds(seconds);
    return this;
  }

  Scene refused(String message, boolean mayPass) {
    answers = seen -> seen.withRefusal(new Refusal(message, mayPass));
    return this;
  }

  /** An event that the operator sees only if it goes and looks. */
  Scene warned(String reason, String message) {
    Instant time = now;
    answers =
        seen ->
            Blockers.suspect(seen)
                .map(uid -> seen.withWarning(new Warning(uid, reason, message, time)))
                .orElse(seen);
    return this;
  }

  Scene planned(int splits, int partitions) {
    return settle()
        .succeeds(Stage.PLAN, 0, new TaskReport(splits, partitions, Counters.NONE, false, null));
  }

  /** With three splits and two partitions. */
  Scene mapping() {
    return planned(3, 2).recorded(Stage.PLAN, "0").settle();
  }

  Scene reducing() {
    return mapping().recorded(Stage.MAP, "0-2").settle();
  }

  Scene complete() {
    return reducing()
        .succeeds(Stage.REDUCE, 0, TEN_WORDS)
        .succeeds(Stage.REDUCE, 1, COMMITTED)
        .settle();
  }

  Job job(Stage stage) {
    return jobs.get(Names.job(resource.getStatus().run(), stage));
  }

  Scene recorded(Stage stage, String completedIndexes) {
    job(stage).getStatus().setCompletedIndexes(completedIndexes);
    return this;
  }

  Scene outOfRetries(Stage stage) {
    job(stage)
        .setStatus(
            new JobStatusBuilder()
                .withFailed(1)
                .addNewCondition()
                .withType("FailureTarget")
                .withStatus("True")
                .endCondition()
                .build());
    return this;
  }

  Scene queued(Stage stage, boolean queued) {
    job(stage).getSpec().setSuspend(queued);
    return this;
  }

  Scene withoutJobs() {
    jobs.clear();
    return withoutPods();
  }

  Scene withoutPods() {
    pods.clear();
    return this;
  }

  Scene running(Stage stage, int index) {
    return pod(stage, index, new ContainerStateBuilder().withNewRunning().endRunning().build());
  }

  Scene starting(Stage stage, String reason) {
    return pod(stage, 0, new ContainerStateBuilder().withNewWaiting("details", reason).build());
  }

  Scene unschedulable(Stage stage, int index) {
    pod(stage, index, null);
    pods.getLast()
        .setStatus(
            new PodStatus()
                .edit()
                .addNewCondition()
                .withType("PodScheduled")
                .withStatus("False")
                .withMessage("0/2 nodes are available")
                .endCondition()
                .build());
    return this;
  }

  Scene succeeds(Stage stage, int index, TaskReport report) {
    return exits(stage, index, 0, "Completed", Json.write(report));
  }

  Scene fails(Stage stage, int index, Reason reason, String message) {
    TaskReport report = TaskReport.failed(new Failure(reason, message));
    return exits(stage, index, report.exitCode(), "Error", Json.write(report));
  }

  Scene exits(Stage stage, int index, int code, String reason, String message) {
    return pod(
        stage,
        index,
        new ContainerStateBuilder()
            .withNewTerminated()
            .withExitCode(code)
            .withReason(reason)
            .withMessage(message)
            .withFinishedAt(now.toString())
            .endTerminated()
            .build());
  }

  /** Evicts the pod that was added last. */
  Scene evicted() {
    pods.getLast().getMetadata().setDeletionTimestamp(now.toString());
    pods.getLast()
        .getStatus()
        .getConditions()
        .add(new PodConditionBuilder().withType(Pods.DISRUPTION).withStatus("True").build());
    return this;
  }

  /** Removes the pod that was added last as the Job controller does, to lower the parallelism. */
  Scene dismissed() {
    pods.getLast().getMetadata().setDeletionTimestamp(now.toString());
    pods.getLast().getMetadata().setFinalizers(List.of());
    return this;
  }

  private Scene pod(Stage stage, int index, ContainerState state) {
    Job job = job(stage);
    pods.add(
        new PodBuilder()
            .withNewMetadataLike(job.getSpec().getTemplate().getMetadata())
            .withName("pod-%03d".formatted(uids))
            .withUid("uid-" + uids++)
            .withCreationTimestamp(now.toString())
            .withFinalizers("batch.kubernetes.io/job-tracking")
            .addToAnnotations(Labels.INDEX, Integer.toString(index))
            .addNewOwnerReference()
            .withUid(job.getMetadata().getUid())
            .endOwnerReference()
            .endMetadata()
            .withNewStatus()
            .addNewCondition()
            .withType("PodScheduled")
            .withStatus("True")
            .withLastTransitionTime(now.toString())
            .endCondition()
            .withContainerStatuses(
                new ContainerStatusBuilder().withName(Names.CONTAINER).withState(state).build())
            .endStatus()
            .build());
    return this;
  }

  private static String stageOf(String jobName) {
    return jobName.substring(jobName.lastIndexOf('-') + 1);
  }

  private static ObjectNode yaml(String text) {
    try {
      return (ObjectNode) new YAMLMapper().readTree(text);
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }
}
