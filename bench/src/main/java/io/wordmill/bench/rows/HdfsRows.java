package io.wordmill.bench.rows;

import io.wordmill.bench.corpus.Corpora;
import io.wordmill.bench.corpus.Corpus;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Match;
import io.wordmill.bench.peer.Hadoop;
import io.wordmill.bench.peer.Spark;
import io.wordmill.bench.rows.Target.Speed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The command, reading from HDFS and writing to it, against the programs that it replaces. */
final class HdfsRows {
  private static final List<Target> TENFOLD = List.of(new Speed(10, 20));
  private static final Corpus PROSE = corpora -> corpora.prose(Corpora.GIGABYTE);
  private static final Corpus LINUX = corpora -> corpora.linux(Corpora.ALL);

  static final List<Row> ALL =
      List.of(
          hadoop("hadoop-prose", "1 GB of prose on HDFS", PROSE),
          hadoop("hadoop-linux", "The Linux source on HDFS", LINUX),
          spark("spark-prose", "1 GB of prose on HDFS", PROSE, " "),
          spark("spark-linux", "The Linux source on HDFS", LINUX, " \t\f"));

  private HdfsRows() {}

  private static Row hadoop(String name, String work, Corpus corpus) {
    return new Row(
        name,
        work,
        "Hadoop",
        TENFOLD,
        bench -> {
          Hdfs hdfs = bench.hdfs();
          Path file = corpus.in(bench.corpora);
          String input = hdfs.put(file);
          return new Match(
              afterWarmingServers(
                  Workbench.wordmill(hdfs.output(), input, "--partitions=" + Hadoop.CORES)),
              new Hadoop(bench.cache, hdfs.output(), Hadoop.CORES)
                  .running(Hadoop.WORD_COUNT, input, Files.size(file)),
              hdfs.reading(input));
        });
  }

  /**
   * New servers compile their own code on the contenders' cores, as those of a real HDFS do not.
   */
  private static Contender afterWarmingServers(Contender client) throws IOException {
    var _ = client.run();
    return client;
  }

  private static Row spark(String name, String work, Corpus corpus, String separators) {
    return new Row(
        name,
        work,
        "Spark",
        TENFOLD,
        bench -> {
          Hdfs hdfs = bench.hdfs();
          String input = hdfs.put(corpus.in(bench.corpora));
          Counts output = hdfs.output().inAnyOrder();
          return new Match(
              afterWarmingServers(Workbench.wordmill(output, input)),
              new Spark(bench.cache, output).local(input, separators),
              hdfs.reading(input));
        });
  }
}
