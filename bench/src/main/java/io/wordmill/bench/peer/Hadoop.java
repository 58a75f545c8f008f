package io.wordmill.bench.peer;

import io.wordmill.bench.corpus.Cache;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Hadoop MapReduce in local mode, which spares it YARN, with a task on each core. */
public record Hadoop(Cache cache, Counts output, int reducers) {
  public static final String WORD_COUNT = "org.apache.hadoop.examples.WordCount";
  public static final Path EXAMPLES = Path.of("examples/target/wordmill-examples.jar");

  /** Hadoop is fastest with a reducer for each, so Wordmill is asked for as many partitions. */
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  /** The programs that come with Hadoop. */
  public Path ownExamples() throws IOException {
    return PeerJars.of("hadoop", cache).resolve("hadoop-mapreduce-examples-3.4.2.jar");
  }

  /** Equal splits, so that no core waits for another's last task, and the number of reducers. */
  public List<String> tasks(long inputBytes) {
    return List.of(
        "-Dmapreduce.job.reduces=" + reducers,
        "-Dmapreduce.input.fileinputformat.split.minsize=" + (inputBytes / CORES + 1),
        "-Dmapreduce.input.fileinputformat.split.maxsize=" + (inputBytes / CORES + 1));
  }

  /** Runs a main class that takes Hadoop's generic options, then {@code IN OUT}. */
  public Contender running(String mainClass, String input, long inputBytes) throws IOException {
    return running(mainClass, input, inputBytes, List.of());
  }

  /**
   * Each of {@code tuning} is a further flag for the JVM ({@code -X}) or for Hadoop ({@code -D}).
   */
  public Contender running(String mainClass, String input, long inputBytes, List<String> tuning)
      throws IOException {
    List<String> settings =
        List.of(
            "-Dhadoop.tmp.dir=" + cache.directory().resolve("hadoop-scratch"),
            "-Dmapreduce.local.map.tasks.maximum=" + CORES,
            "-Dmapreduce.local.reduce.tasks.maximum=" + CORES,
            "-Dmapreduce.task.io.sort.mb=32",
            "-Dmapreduce.task.io.sort.factor=200",
            "-Dmapreduce.client.completion.pollinterval=50",
            "-Dmapreduce.client.progressmonitor.pollinterval=50",
            "-Dio.file.buffer.size=131072",
            "-Ddfs.replication=1");
    String classPath = PeerJars.of("hadoop", cache).resolve("*") + ":" + EXAMPLES;
    return new Contender(
        Shell.java(
            "-XX:+UseParallelGC",
            "-XX:+UseTransparentHugePages",
            tuning.stream().filter(flag -> flag.startsWith("-X")).toList(),
            "-cp",
            classPath,
            mainClass,
            settings,
            tasks(inputBytes),
            tuning.stream().filter(flag -> flag.startsWith("-D")).toList(),
            input,
            output.directory()),
        output);
  }
}
