package io.wordmill.operator;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.wordmill.crds.RunStatus;
import io.wordmill.crds.WordCountJob;
import io.wordmill.operator.decide.Decider;
import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.decide.outcome.Decision;
import io.wordmill.operator.observe.Observation;
import io.wordmill.operator.report.Notice;
import io.wordmill.operator.wordcount.WordCountPipeline;
import java.time.Instant;
import java.util.List;

/**
 * Takes a made-up job through a first pass, in memory. Loading the classes and building the JSON
 * codecs takes a second or two, which the first real job would otherwise wait for.
 */
final class WarmUp {
  private static final String JOB =
      """
      {"metadata": {"name": "warm-up", "namespace": "none", "uid": "0", "generation": 1},
       "spec": {"input": {"paths": ["in"]}, "output": {"path": "out"}}}
      """;

  private static final String PLANNED =
      """
      {"containerStatuses": [{"name": "worker", "state": {"terminated": {"exitCode": 0,
        "message": "{\\"splits\\": 1, \\"partitions\\": 1, \\"counters\\": {}}"}}}]}
      """;

  private WarmUp() {}

  static void run(KubernetesSerialization json, Decider decider, Instant now) {
    WordCountJob job = json.unmarshal(JOB, WordCountJob.class);
    Decision first =
        decider.decide(Observation.of(new WordCountPipeline(job), List.of(), List.of(), now));
    job.setStatus(first.status());
    Job plan = ((Action.Create) first.action()).job();
    plan.getMetadata().setUid("1");
    plan.getMetadata().setCreationTimestamp(now.toString());
    Pod pod =
        new PodBuilder()
            .withMetadata(plan.getMetadata())
            .withStatus(json.unmarshal(PLANNED, PodStatus.class))
            .build();
    pod.getMetadata().getOwnerReferences().getFirst().setUid("1");
    Decision second =
        decider.decide(
            Observation.of(
                new WordCountPipeline(json.clone(job)),
                List.of(json.clone(plan)),
                List.of(json.clone(pod)),
                now));
    Notice.between(RunStatus.UNSEEN, second.status())
        .forEach(notice -> json.clone(ApiServer.event(job, notice, now)));
  }
}
