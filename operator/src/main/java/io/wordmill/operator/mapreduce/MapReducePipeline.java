package io.wordmill.operator.mapreduce;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.HadoopSettings;
import io.wordmill.crds.MapReduceJob;
import io.wordmill.crds.MapReduceJobSpec;
import io.wordmill.crds.Phase;
import io.wordmill.crds.Run;
import io.wordmill.crds.WorkDirectoryStatus;
import io.wordmill.operator.children.Installation;
import io.wordmill.operator.children.Names;
import io.wordmill.operator.children.Work;
import io.wordmill.operator.observe.IndexedStage;
import io.wordmill.operator.observe.Pipeline;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Json;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import io.wordmill.spec.program.ProgramAssignment;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A MapReduceJob as its stages: set-up, map, reduce and commit. */
public record MapReducePipeline(MapReduceJob resource, Installation installation)
    implements Pipeline {
  @Override
  public List<IndexedStage> stages() {
    MapReduceJobSpec spec = resource.getSpec();
    return List.of(
        new IndexedStage(Stage.PLAN, Phase.Planning, _ -> 1, _ -> true),
        new IndexedStage(Stage.MAP, Phase.Mapping, _ -> spec.map().pods(), null),
        new IndexedStage(Stage.REDUCE, Phase.Reducing, _ -> spec.reduce().pods(), null),
        new IndexedStage(Stage.COMMIT, Phase.Committing, _ -> 1, TaskReport::committed));
  }

  @Override
  public String specHash() {
    return Names.digest(resource.getSpec().workDirectory());
  }

  @Override
  public void check() {
    if (resource.getSpec().workDirectory().isEmpty()) {
      throw Pipeline.unreadableSpec();
    }
  }

  @Override
  public Optional<String> userCode() {
    return Optional.of("a MapReduceJob");
  }

  /**
   * The driver has made the directory already. But a job that will be refused starts no pod, so its
   * driver removes the directory.
   */
  @Override
  public WorkDirectoryStatus workDirectory(Run run) {
    MapReduceJobSpec spec = resource.getSpec();
    return new WorkDirectoryStatus(
        spec.workDirectory(),
        "",
        spec.hadoop().withOnlyAddresses(),
        null,
        null,
        installation.allowsMappers());
  }

  @Override
  public Work work(Run run) {
    return assign(run, false);
  }

  @Override
  public Work cleanup(Run run, WorkDirectoryStatus directory) {
    return assign(run, resource.isMarkedForDeletion());
  }

  @Override
  public String summary(Counters counters) {
    MapReduceJobSpec spec = resource.getSpec();
    return String.format(
        Locale.ROOT,
        "committed %s, of %,d map and %,d reduce tasks",
        spec.jobId(),
        spec.map().tasks(),
        spec.reduce().tasks());
  }

  private Work assign(Run run, boolean driverIsGone) {
    MapReduceJobSpec spec = resource.getSpec();
    HadoopSettings hadoop = spec.hadoop();
    String principal = hadoop.kerberos() == null ? null : hadoop.kerberos().principal();
    ProgramAssignment assignment =
        new ProgramAssignment(
            spec.workDirectory(),
            spec.jobId(),
            spec.map().pods(),
            hadoop.properties(),
            hadoop.user(),
            principal,
            driverIsGone,
            installation.allowsMappers());
    Map<Stage, String> javaOptions = new EnumMap<>(Stage.class);
    for (Stage stage : Stage.values()) {
      // A JVM's options can run code too.
      String options = installation.allowsMappers() ? spec.settingsOf(stage).javaOptions() : null;
      javaOptions.put(stage, requireNonNullElse(options, ""));
    }
    return new Work(run, Json.write(assignment), hadoop, null, null, javaOptions, false);
  }
}
