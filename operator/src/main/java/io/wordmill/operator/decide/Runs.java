package io.wordmill.operator.decide;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.Phase;
import io.wordmill.crds.Run;
import io.wordmill.crds.StageStatus;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.crds.WorkDirectory;
import io.wordmill.operator.children.Names;
import io.wordmill.operator.observe.Observation;
import io.wordmill.spec.WorkDirectories;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** When a new run begins, and what is fixed at that moment. */
final class Runs {
  private Runs() {}

  /** Whether the run in the status has to make way for another. */
  static boolean isSuperseded(Observation seen) {
    Phase phase = seen.status().phase();
    // The API server lets a spec change along with runId, and runId can be back before we look.
    // A finished run is not compared: it has no tasks left that could mix two specs.
    return phase == Phase.Stopping
        || !seen.run().id().equals(seen.spec().runId())
        || (!phase.isFinished() && !seen.run().specHash().equals(SpecHash.of(seen.spec())));
  }

  /** Whether the spec still asks for the run in the status. */
  static boolean isWanted(Observation seen) {
    return seen.run().id().equals(seen.spec().runId())
        && seen.run().specHash().equals(SpecHash.of(seen.spec()));
  }

  /** The status that the next run starts from. */
  static WordCountJobStatus next(Observation seen, List<String> leftBehind) {
    WordCountJobSpec spec = seen.spec();
    int number = seen.status().run() == null ? 1 : seen.run().number() + 1;
    Run run = new Run(Names.run(seen.job(), number), spec.runId(), number, SpecHash.of(spec));
    return new WordCountJobStatus(
        seen.job().getMetadata().getGeneration(),
        Phase.Pending,
        List.of(),
        run,
        null,
        seen.now(),
        null,
        null,
        null,
        0,
        StageStatus.of(1),
        null,
        null,
        Map.of(),
        0,
        List.of(),
        workDirectory(run, spec),
        leftBehind);
  }

  private static WorkDirectory workDirectory(Run run, WordCountJobSpec spec) {
    String output = requireNonNullElse(spec.output().path(), "");
    // Any other property might be a secret, whatever the field's description asks.
    Map<String, String> addresses = new TreeMap<>(spec.hadoop().properties());
    addresses
        .keySet()
        .removeIf(
            key ->
                !key.matches(
                    "fs\\.defaultFS|dfs\\.(nameservices|(ha|namenode|client\\.failover)\\..*)"));
    return new WorkDirectory(
        WorkDirectories.of(output, run.name()),
        output,
        spec.hadoop().withProperties(addresses),
        spec.volume(),
        false);
  }
}
