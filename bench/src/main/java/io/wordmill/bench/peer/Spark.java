package io.wordmill.bench.peer;

import io.wordmill.bench.corpus.Cache;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Shell;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;

/** Spark SQL, with a task on each core. Like Hadoop, it sorts each of its own hash partitions. */
public record Spark(Cache cache, Counts output) {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** What spark-submit would open, and the collector that suits a batch. */
  private static final List<String> JVM_FLAGS =
      Stream.concat(
              Stream.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch")
                  .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED"),
              Stream.of("-XX:+UseParallelGC", "-XX:+UseTransparentHugePages"))
          .toList();

  /** In one JVM. The separators are those that the corpus has within lines, the space first. */
  public Contender local(String input, String separators) throws IOException {
    return running(
        input,
        separators,
        List.of(
            "-Xms6g",
            "-Xmx6g",
            "-Dspark.master=local[" + CORES + "]",
            "-Dspark.driver.host=127.0.0.1"));
  }

  /**
   * With an executor pod of one core on each node. The driver runs here, which spares Spark the
   * start of a driver pod.
   */
  public Contender onKubernetes(String input, URL api, String namespace, String driverHost)
      throws IOException {
    String jars = "-Dspark.kubernetes.executor.volumes.hostPath.jars.";
    String jdk = "-Dspark.kubernetes.executor.volumes.hostPath.jdk.";
    return running(
        input,
        " ",
        List.of(
            "-Dspark.master=k8s://" + api,
            "-Dspark.driver.host=" + driverHost,
            "-Dspark.executor.instances=2",
            "-Dspark.executor.memory=4g",
            "-Dspark.executor.extraJavaOptions=" + String.join(" ", JVM_FLAGS),
            "-Dspark.scheduler.minRegisteredResourcesRatio=0",
            "-Dspark.sql.files.minPartitionNum=2",
            "-Dspark.locality.wait=0",
            "-Dspark.kubernetes.namespace=" + namespace,
            "-Dspark.kubernetes.executor.request.cores=500m",
            "-Dspark.kubernetes.executor.podTemplateFile=bench/peers/spark-executor.yaml",
            "-Dspark.kubernetes.container.image=localhost/wordmill/worker:0.2.0",
            jdk + "mount.path=/jdk",
            jdk + "options.path=" + System.getProperty("java.home"),
            jars + "mount.path=/spark",
            jars + "options.path=" + PeerJars.of("spark", cache)));
  }

  private Contender running(String input, String separators, List<String> placement)
      throws IOException {
    List<String> settings =
        List.of(
            "-Dspark.app.name=wordcount",
            "-Dspark.ui.enabled=false",
            "-Dspark.sql.shuffle.partitions=" + CORES,
            "-Dspark.sql.adaptive.enabled=false",
            "-Dspark.sql.files.maxPartitionBytes=1g",
            "-Dspark.sql.warehouse.dir=" + cache.directory().resolve("spark-warehouse"),
            "-Dspark.hadoop.dfs.replication=1");
    String classPath = PeerJars.of("spark", cache).resolve("*") + ":" + PeerJars.HARNESS;
    return new Contender(
        Shell.java(
            JVM_FLAGS,
            settings,
            placement,
            "-cp",
            classPath,
            SparkMain.class.getName(),
            query(input, separators)),
        output);
  }

  /** Java splits at one character without a regex, so other separators become spaces first. */
  private String query(String input, String separators) {
    String line = "value";
    for (char separator : separators.substring(1).toCharArray()) {
      line = "replace(%s, chr(%d), ' ')".formatted(line, (int) separator);
    }
    return """
    INSERT OVERWRITE DIRECTORY '%s' USING text
    SELECT concat(word, chr(9), n) FROM (
      SELECT word, count(*) AS n FROM (SELECT explode(split(ltrim(%s), ' ')) AS word FROM text.`%s`)
      WHERE word <> '' GROUP BY word)
    SORT BY word"""
        .formatted(output.directory(), line, input);
  }
}
