package io.wordmill.operator.wordcount;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.crds.HadoopSettings;
import io.wordmill.crds.Phase;
import io.wordmill.crds.Run;
import io.wordmill.crds.S3Settings;
import io.wordmill.crds.SharedVolume;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.crds.WorkDirectoryStatus;
import io.wordmill.operator.children.Work;
import io.wordmill.operator.observe.IndexedStage;
import io.wordmill.operator.observe.Pipeline;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Json;
import io.wordmill.spec.Output;
import io.wordmill.spec.SpecRules;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import io.wordmill.spec.Tokenizer;
import io.wordmill.spec.WorkDirectories;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A WordCountJob as its stages: plan, map and reduce. */
public record WordCountPipeline(WordCountJob resource) implements Pipeline {
  private static final List<IndexedStage> STAGES =
      List.of(
          new IndexedStage(Stage.PLAN, Phase.Planning, _ -> 1, plan -> plan.partitions() > 0),
          new IndexedStage(Stage.MAP, Phase.Mapping, TaskReport::splits, null),
          new IndexedStage(
              Stage.REDUCE, Phase.Reducing, TaskReport::partitions, TaskReport::committed));

  /** Short, because a deletion may be waiting for the clean-up. */
  private static final int CLEAN_STALL_SECONDS = 30;

  @Override
  public List<IndexedStage> stages() {
    return STAGES;
  }

  @Override
  public String specHash() {
    return SpecHash.of(resource.getSpec());
  }

  @Override
  public void check() {
    CountSpec count = resource.getSpec().toCountSpec();
    if (count.get(Input.PATHS).isEmpty()) {
      throw Pipeline.unreadableSpec();
    }
    SpecRules.check(count);
  }

  @Override
  public Optional<String> userCode() {
    return resource.getSpec().valueOf(Tokenizer.TYPE) == Tokenizer.Type.Mapper
        ? Optional.of("the Mapper tokenizer")
        : Optional.empty();
  }

  @Override
  public boolean canBeRetried() {
    return true;
  }

  @Override
  public WorkDirectoryStatus workDirectory(Run run) {
    WordCountJobSpec spec = resource.getSpec();
    String output = requireNonNullElse(spec.valueOf(Output.PATH), "");
    String path = WorkDirectories.of(output, run.name());
    return new WorkDirectoryStatus(
        path, output, spec.hadoop().withOnlyAddresses(), spec.s3(), spec.volume(), false);
  }

  @Override
  public Work work(Run run) {
    WordCountJobSpec spec = resource.getSpec();
    return assign(
        run, spec.toCountSpec(), spec.stallSeconds(), spec.hadoop(), spec.s3(), spec.volume());
  }

  @Override
  public Work cleanup(Run run, WorkDirectoryStatus directory) {
    Map<String, String> properties = new TreeMap<>(resource.getSpec().hadoop().properties());
    // These affect only counting, and the worker would check them against a spec it does not have.
    properties
        .keySet()
        .removeIf(key -> key.startsWith("mapred") || key.startsWith("textinputformat."));
    properties.remove("fs.defaultFS");
    properties.putAll(directory.hadoop().properties());
    CountSpec count =
        CountSpec.of(List.of(directory.path()), directory.output())
            .withHadoopProperties(properties);
    return assign(
        run,
        count,
        CLEAN_STALL_SECONDS,
        directory.hadoop(),
        s3ToClean(run, directory),
        directory.volume());
  }

  @Override
  public String summary(Counters counters) {
    return String.format(
        Locale.ROOT,
        "counted %,d words, %,d of them distinct",
        counters.get(Counter.WORDS),
        counters.get(Counter.DISTINCT_WORDS));
  }

  /** Settings that were corrected during the run hold, unless they are for another store. */
  private @Nullable S3Settings s3ToClean(Run run, WorkDirectoryStatus directory) {
    WordCountJobSpec spec = resource.getSpec();
    boolean isSameRunAndStore =
        spec.runId().equals(run.id())
            && Objects.equals(endpointOf(spec.s3()), endpointOf(directory.s3()));
    return isSameRunAndStore ? spec.s3() : directory.s3();
  }

  private static @Nullable String endpointOf(@Nullable S3Settings s3) {
    return s3 == null ? null : s3.endpoint();
  }

  private static Work assign(
      Run run,
      CountSpec count,
      int stallSeconds,
      HadoopSettings hadoop,
      @Nullable S3Settings s3,
      @Nullable SharedVolume volume) {
    String principal = hadoop.kerberos() == null ? null : hadoop.kerberos().principal();
    String mount = volume == null ? null : volume.mountPath();
    Assignment assignment =
        new Assignment(
            run.name(), count, stallSeconds, hadoop.user(), principal, mount, run.retry());
    return new Work(run, Json.write(assignment), hadoop, s3, volume, Map.of(), false);
  }
}
