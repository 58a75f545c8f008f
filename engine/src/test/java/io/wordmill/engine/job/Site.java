package io.wordmill.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.job.counts.CountsSource;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSources;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Output;
import io.wordmill.spec.Sizing;
import io.wordmill.spec.TaskReport;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A directory with an input {@code in} and an output {@code out}, and a job between the two. */
class Site {
  static final String RUN = "run-1";

  final Path home;
  final Path input;
  final Path output;
  List<String> paths;
  Long splitSize;
  Integer partitions = 1;
  Integer top;
  long minCount = 1;
  boolean overwrite;
  int threads = 1;
  long memory = 64 << 20;
  UnaryOperator<CountSpec> options = spec -> spec;

  Site(Path parent, String... texts) throws IOException {
    home = Files.createTempDirectory(parent, "site").toRealPath();
    input = Files.createDirectory(home.resolve("in"));
    output = home.resolve("out");
    paths = List.of(input.toString());
    for (int i = 0; i < texts.length; i++) {
      Files.writeString(input.resolve(i + ".txt"), texts[i]);
    }
  }

  Storage storage() {
    return new LocalStorage();
  }

  Storage storage(HookedStorage hooked) {
    return hooked.storage();
  }

  /** The directory that holds the input and the output, as {@link #storage} names it. */
  String homePath() {
    return home.toString();
  }

  String outputPath() {
    return homePath() + "/out";
  }

  JobContext context(Storage storage) {
    CountSpec spec =
        CountSpec.of(paths, outputPath())
            .with(Output.OVERWRITE, overwrite)
            .with(Output.MIN_COUNT, minCount)
            .with(Output.TOP, top)
            .with(Sizing.SPLIT_SIZE, splitSize)
            .with(Sizing.PARTITIONS, partitions);
    spec = options.apply(spec);
    return new JobContext(
        spec,
        storage,
        spec.getOrNull(Input.FORMAT) == Input.Format.Counts
            ? new CountsSource(storage, ColumnarFormat.NONE)
            : WordSources.create(spec, InputFormat.of(spec), storage, false),
        new Resources(threads, memory, home),
        Progress.NONE);
  }

  LocalJob local() {
    return new LocalJob(context(storage()));
  }

  ClusterTasks tasks() throws IOException {
    return new ClusterTasks(context(storage()), RUN);
  }

  ClusterTasks tasks(HookedStorage hooked) throws IOException {
    return new ClusterTasks(context(storage(hooked)), RUN);
  }

  /** The tasks of the run's first retry. */
  ClusterTasks retried() throws IOException {
    return new ClusterTasks(context(storage()), RUN, 1);
  }

  TaskReport clean(String run) throws IOException {
    return ClusterTasks.clean(storage(), outputPath(), run, Progress.NONE);
  }

  Path work() {
    return Path.of(WorkDirectories.of(output.toString(), RUN));
  }

  /** Plans and maps, as the operator would have it done. */
  TaskReport mapAll() throws IOException {
    TaskReport plan = tasks().plan();
    for (int split = 0; split < plan.splits(); split++) {
      tasks().map(split);
    }
    return plan;
  }

  /** Runs every task, and returns the last report. */
  TaskReport runAll() throws IOException {
    TaskReport report = mapAll();
    for (int partition = 0, count = report.partitions(); partition < count; partition++) {
      report = tasks().reduce(partition);
    }
    return report;
  }

  Map<String, String> parts() throws IOException {
    return NaiveCounter.readParts(output);
  }

  /** Makes an earlier output, and returns its parts. */
  Map<String, String> writeOldOutput() throws IOException {
    Files.createDirectory(output);
    Files.writeString(output.resolve("_SUCCESS"), "");
    for (int part = 0; part < 3; part++) {
      Files.writeString(output.resolve("part-r-0000" + part), "old" + part + "\t1\n");
    }
    return parts();
  }

  void assertNothingIsLeft() throws IOException {
    try (Stream<Path> files = Files.list(home)) {
      assertThat(files).isSubsetOf(input, output);
    }
  }
}
