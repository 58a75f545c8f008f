package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static io.wordmill.e2e.harness.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.wordmill.crds.RunStatus;
import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.NameNodeCalls;
import io.wordmill.e2e.harness.NameNodeCalls.Call;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Kills pods at seeded points of many jobs: just after an HDFS call has taken effect. */
@OnCluster
@Isolated
@Tag("chaos")
final class SoakIT {
  private static final long SEED = Long.getLong("wordmill.seed", 2027);
  private static final int JOBS = 30;
  private static final int KILLS_PER_JOB = 2;

  /** More at once would only make each pod slower. */
  private static final int JOBS_AT_ONCE = 8;

  @Test
  void thirtyJobsUnderRandomKillsGiveThirtyExactOutputs(Sandbox sandbox) {
    CountJob unharmed = sandbox.job("unharmed").sized(2, 2);
    AtomicInteger calls = new AtomicInteger();
    listenTo(sandbox, unharmed, _ -> calls.incrementAndGet());
    unharmed.apply().awaitExactOutput();

    Random random = new Random(SEED);
    List<CountJob> jobs = new ArrayList<>();
    for (int number = 0; number < JOBS; number++) {
      CountJob job = sandbox.job("soak-" + number).sized(2, 2);
      // Jobs differ by a few calls, so only a kill in the first half is sure to come.
      int half = calls.get() / 2;
      killAt(sandbox, job, List.of(random.nextInt(half), random.nextInt(half, calls.get())));
      jobs.add(job);
    }
    List<RunStatus> results =
        jobs.stream()
            .gather(Gatherers.mapConcurrent(JOBS_AT_ONCE, job -> job.apply().awaitExactOutput()))
            .toList();

    assertThat(results)
        .as("seed %d", SEED)
        .hasSize(JOBS)
        .allSatisfy(status -> assertThat(status.failedAttempts()).isBetween(1, KILLS_PER_JOB));
  }

  private static void killAt(Sandbox sandbox, CountJob job, List<Integer> fatalCalls) {
    AtomicInteger calls = new AtomicInteger();
    // Another thread of a pod may make a call before the signal arrives.
    Set<String> killed = ConcurrentHashMap.newKeySet();
    listenTo(
        sandbox,
        job,
        call -> {
          if (fatalCalls.contains(calls.getAndIncrement()) && killed.add(call.address())) {
            Cluster.kill(runningPodAt(sandbox, call.address()));
          }
        });
  }

  private static void listenTo(Sandbox sandbox, CountJob job, Consumer<Call> listener) {
    sandbox.atEnd(
        NameNodeCalls.listen(
            call -> {
              if (call.path().startsWith(job.directory() + "/")) {
                listener.accept(call);
              }
            }));
  }

  private static Pod runningPodAt(Sandbox sandbox, String address) {
    var pods =
        CLIENT
            .pods()
            .inNamespace(sandbox.namespace())
            .withFields(Map.of("status.podIP", address, "status.phase", "Running"));
    return await("the pod at " + address)
        .until(() -> pods.list().getItems(), found -> !found.isEmpty())
        .getFirst();
  }
}
