package io.wordmill.bench.cluster;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.wordmill.bench.measure.Sample;
import io.wordmill.bench.measure.Work;
import java.util.ArrayList;
import java.util.List;

/** Three Jobs of one pod that does nothing, each created once the last one's exit is seen. */
public record EmptyPods(Namespace namespace) implements Work {
  private static final int WAVES = 3;
  private static final String JOB =
      """
      apiVersion: batch/v1
      kind: Job
      metadata: {generateName: empty-}
      spec:
        template:
          spec:
            restartPolicy: Never
            automountServiceAccountToken: false
            containers: [{name: empty, image: "localhost/pause:1", command: [echo]}]
      """;

  @Override
  public Sample run() {
    List<HasMetadata> jobs = new ArrayList<>();
    long start = System.nanoTime();
    for (int wave = 0; wave < WAVES; wave++) {
      HasMetadata job = namespace.client().resource(JOB).create();
      jobs.add(job);
      namespace
          .client()
          .pods()
          .withLabel("batch.kubernetes.io/job-name", job.getMetadata().getName())
          .informOnCondition(pods -> pods.stream().anyMatch(Timeline::hasExited))
          .orTimeout(Namespace.TIMEOUT_MINUTES, MINUTES)
          .join();
    }
    Sample sample = Sample.since(start);
    jobs.forEach(namespace::remove);
    return sample;
  }
}
