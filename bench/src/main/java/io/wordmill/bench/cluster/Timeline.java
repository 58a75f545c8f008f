package io.wordmill.bench.cluster;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.wordmill.bench.measure.Sample.Phase;
import io.wordmill.crds.Labels;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a job's time goes, along the pod that ends last in each stage. It joins what watches see to
 * the times in workers' logs, so the nodes must share this machine's clock.
 */
final class Timeline implements AutoCloseable {
  private static final Pattern LOG =
      Pattern.compile("(?sm)^(\\S+) starting .*^(\\S+) storage is ready, (\\d+) ms.*^(\\S+) \\{");

  private record Exit(String pod, String stage, Instant seen) {}

  private final KubernetesClient client;
  private final Map<String, Instant> jobsByStage = new ConcurrentHashMap<>();
  private final Map<String, Instant> bindingsByPod = new ConcurrentHashMap<>();
  private final Map<String, Exit> exitsByPod = new ConcurrentHashMap<>();
  private final List<Watch> watches;

  Timeline(KubernetesClient client) {
    this.client = client;
    this.watches =
        List.of(
            client.pods().withLabel(Labels.STAGE).watch(watcher(this::see)),
            client
                .batch()
                .v1()
                .jobs()
                .withLabel(Labels.STAGE)
                .watch(watcher(job -> jobsByStage.putIfAbsent(stageOf(job), Instant.now()))));
  }

  static boolean hasExited(Pod pod) {
    return pod.getStatus().getContainerStatuses().stream()
        .anyMatch(container -> container.getState().getTerminated() != null);
  }

  static double seconds(Instant from, Instant to) {
    return Duration.between(from, to).toNanos() / 1e9;
  }

  /** They add up to the time from start to end. {@code firstPhase} names the wait for a Job. */
  List<Phase> phases(List<Stage> stages, String firstPhase, Instant start, Instant end)
      throws IOException {
    List<Phase> phases = new ArrayList<>();
    Instant previous = start;
    for (Stage each : stages) {
      String stage = each.label();
      Exit exit = lastExit(stage);
      Matcher log = LOG.matcher(client.pods().withName(exit.pod()).usingTimestamps().getLog());
      if (!log.find()) {
        throw new IOException("the log of " + exit.pod() + " lacks a line that marks a phase");
      }
      Instant ready = Instant.parse(log.group(2));
      var ends =
          List.of(
              Map.entry(firstPhase, requireNonNull(jobsByStage.get(stage))),
              Map.entry(
                  "The pod is created and scheduled",
                  requireNonNull(bindingsByPod.get(exit.pod()))),
              Map.entry("Its container starts", ready.minusMillis(Long.parseLong(log.group(3)))),
              Map.entry("The JVM starts", Instant.parse(log.group(1))),
              Map.entry("HDFS's client starts", ready),
              Map.entry("The task reads, counts and writes", Instant.parse(log.group(4))),
              Map.entry("Its end shows in the API", each == stages.getLast() ? end : exit.seen()));
      for (Map.Entry<String, Instant> phase : ends) {
        phases.add(new Phase(stage, phase.getKey(), seconds(previous, phase.getValue())));
        previous = phase.getValue();
      }
    }
    return phases;
  }

  private Exit lastExit(String stage) throws IOException {
    return exitsByPod.values().stream()
        .filter(exit -> exit.stage().equals(stage))
        .max(comparing(Exit::seen))
        .orElseThrow(() -> new IOException("no " + stage + " pod was seen to end"));
  }

  private void see(Pod pod) {
    String name = pod.getMetadata().getName();
    if (pod.getSpec().getNodeName() != null) {
      bindingsByPod.putIfAbsent(name, Instant.now());
    }
    if (hasExited(pod)) {
      exitsByPod.putIfAbsent(name, new Exit(name, stageOf(pod), Instant.now()));
    }
  }

  private static String stageOf(HasMetadata resource) {
    return requireNonNull(resource.getMetadata().getLabels().get(Labels.STAGE));
  }

  private static <T> Watcher<T> watcher(Consumer<T> seen) {
    return new Watcher<>() {
      @Override
      public void eventReceived(Action action, T resource) {
        seen.accept(resource);
      }

      @Override
      public void onClose(WatcherException cause) {
        System.err.println("a watch was lost, and later events with it: " + cause);
      }
    };
  }

  @Override
  public void close() {
    watches.forEach(Watch::close);
  }
}
