package io.wordmill.bench.cluster;

import io.wordmill.bench.measure.Sample;
import io.wordmill.bench.measure.Shell;
import io.wordmill.bench.measure.Work;
import io.wordmill.crds.MapReduceJob;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** A program of one job on {@code wordmill jar --cluster}, from its driver's start to its exit. */
public record ClusterProgram(Namespace namespace, List<String> jarAndArguments) implements Work {
  private static final List<Stage> STAGES =
      List.of(Stage.PLAN, Stage.MAP, Stage.REDUCE, Stage.COMMIT);

  @Override
  public Sample run() throws IOException {
    try (Timeline timeline = new Timeline(namespace.client())) {
      Instant start = Instant.now();
      Shell.run(
          Shell.command("./wordmill", "jar", "--cluster", "-n", namespace.name(), jarAndArguments));
      Instant end = Instant.now();
      return new Sample(
          Timeline.seconds(start, end),
          null,
          timeline.phases(STAGES, "The driver submits, or the operator reacts", start, end));
    } finally {
      namespace.client().resources(MapReduceJob.class).list().getItems().forEach(namespace::remove);
    }
  }
}
