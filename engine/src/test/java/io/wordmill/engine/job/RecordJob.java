package io.wordmill.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.codec.Codecs;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSources;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Json;
import io.wordmill.spec.Option;
import io.wordmill.spec.Output;
import io.wordmill.spec.Sizing;
import io.wordmill.spec.SpecRules;
import io.wordmill.spec.TaskReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a job on files that a test writes, in this process or as a cluster's tasks. */
final class RecordJob {
  /** {@code counts} is keyed by the word, after its group and a tab if the job has groups. */
  record Result(Map<String, Long> counts, Counters counters) {}

  private final Path home;
  private final Path input;
  private int runs;
  CountSpec spec = CountSpec.DEFAULT;
  Storage storage = new LocalStorage();
  long memory = 64 << 20;

  RecordJob(Path parent) throws IOException {
    home = Files.createTempDirectory(parent, "job").toRealPath();
    input = Files.createDirectory(home.resolve("in"));
  }

  <T> RecordJob with(Option<T> option, T value) {
    spec = spec.with(option, value);
    return this;
  }

  RecordJob file(String name, String text) throws IOException {
    return file(name, text.getBytes(UTF_8));
  }

  RecordJob file(String name, byte[] content) throws IOException {
    Compression compression = Compression.ofFile(name);
    try (OutputStream out = Codecs.compressing(compression, Files.newOutputStream(path(name)))) {
      out.write(content);
    }
    return this;
  }

  Path path(String name) {
    return input.resolve(name);
  }

  Map<String, Long> counts() throws IOException {
    return run(null, 1).counts();
  }

  Result run(Long splitSize, int threads) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Counters counters = new LocalJob(context(splitSize, threads, null)).toStream(out);
    return new Result(parse(out.toString(UTF_8)), counters);
  }

  Result runAsCluster(long splitSize) throws IOException {
    Path output = home.resolve("out" + runs++);
    TaskReport plan = tasks(splitSize, output).plan();
    for (int split = 0; split < plan.splits(); split++) {
      tasks(splitSize, output).map(split);
    }
    StringBuilder lines = new StringBuilder();
    tasks(splitSize, output).reduce(0);
    tasks(splitSize, output).reduce(1);
    NaiveCounter.readParts(output).values().forEach(lines::append);
    return new Result(
        parse(lines.toString()), Summary.read(storage, output.toString()).orElseThrow().counters());
  }

  private ClusterTasks tasks(long splitSize, Path output) throws IOException {
    return new ClusterTasks(context(splitSize, 1, output.toString()), "run" + runs);
  }

  private JobContext context(Long splitSize, int threads, String output) {
    CountSpec whole =
        spec.with(Input.PATHS, List.of(input.toString()))
            .with(Output.PATH, output)
            .with(Output.FORMAT, Output.Format.Jsonl)
            .with(Sizing.PARTITIONS, output == null ? null : 2)
            .with(Sizing.SPLIT_SIZE, splitSize);
    SpecRules.check(whole);
    return new JobContext(
        whole,
        storage,
        WordSources.create(whole, InputFormat.of(whole), storage, false),
        new Resources(threads, memory, home),
        Progress.NONE);
  }

  private static Map<String, Long> parse(String lines) throws IOException {
    Map<String, Long> counts = new HashMap<>();
    for (String line : lines.lines().toList()) {
      JsonNode row = Json.read(line, JsonNode.class);
      String group = row.has("group") ? row.get("group").asText() + "\t" : "";
      assertThat(counts.put(group + row.get("word").asText(), row.get("count").asLong())).isNull();
    }
    return counts;
  }
}
