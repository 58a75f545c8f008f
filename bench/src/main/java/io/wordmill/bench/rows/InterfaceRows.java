package io.wordmill.bench.rows;

import io.wordmill.bench.cluster.ClusterJob;
import io.wordmill.bench.cluster.EmptyPods;
import io.wordmill.bench.corpus.Corpora;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Match;
import io.wordmill.bench.peer.DataTools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Work on records through HDFS, an object store and a job, against the command on local disk. */
final class InterfaceRows {
  @FunctionalInterface
  private interface SizedCorpus {
    Path in(Corpora corpora, int megabytes) throws IOException;
  }

  @FunctionalInterface
  private interface Route {
    Match on(Workbench bench, Feature feature, Path input) throws IOException;
  }

  /** {@code fields} of a job's input and its {@code tokenizer} say the same as {@code flags}. */
  private record Feature(
      String name,
      String work,
      SizedCorpus corpus,
      List<String> flags,
      String fields,
      String tokenizer) {
    Feature(String name, String work, SizedCorpus corpus, List<String> flags, String fields) {
      this(name, work, corpus, flags, fields, "{}");
    }
  }

  private static final List<Feature> FEATURES =
      List.of(
          new Feature(
              "parquet",
              "A Parquet column",
              (corpora, size) -> new DataTools(corpora.cache()).parquetOf(corpora.postsAsCsv(size)),
              List.of("--column=text"),
              "column: text"),
          new Feature(
              "csv", "A CSV column", Corpora::postsAsCsv, List.of("--column=text"), "column: text"),
          new Feature(
              "groups",
              "Groups of JSON Lines",
              Corpora::postsAsJson,
              List.of("--json-field=text", "--by=lang"),
              "jsonField: text, groupBy: lang"),
          new Feature(
              "documents",
              "Document frequency",
              Corpora::postsAsJson,
              List.of("--json-field=text", "--once-per-record"),
              "jsonField: text",
              "{oncePerRecord: true}"),
          new Feature(
              "lines",
              "Whole lines",
              Corpora::prose,
              List.of("--tokenizer=whole"),
              "",
              "{type: Whole}"),
          new Feature(
              "filter",
              "A filtered column of a log",
              Corpora::accessLog,
              List.of("--column=1", "--where=9~^5"),
              "column: '1', where: ['9~^5']"));

  static final List<Row> ON_HDFS = rows("hdfs", "on HDFS", InterfaceRows::onHdfs);
  static final List<Row> ON_STORE = rows("store", "on MinIO", InterfaceRows::onStore);
  static final List<Row> AS_JOBS = rows("job", "as a job", InterfaceRows::asJob);

  private InterfaceRows() {}

  private static List<Row> rows(String prefix, String where, Route route) {
    List<Row> rows = new ArrayList<>();
    for (Feature feature : FEATURES) {
      for (int megabytes : List.of(1, Corpora.GIGABYTE)) {
        boolean isSmall = megabytes == 1;
        rows.add(
            new Row(
                prefix + "-" + feature.name + (isSmall ? "-1mb" : ""),
                feature.work + (isSmall ? ", 1 MB " : ", 1 GB ") + where,
                "Local disk",
                List.of(),
                bench -> route.on(bench, feature, feature.corpus.in(bench.corpora, megabytes))));
      }
    }
    return List.copyOf(rows);
  }

  private static Match onHdfs(Workbench bench, Feature feature, Path input) throws IOException {
    String copy = bench.hdfs().put(input);
    return new Match(
        Workbench.wordmill(bench.hdfs().output(), copy, feature.flags),
        bench.wordmill(input, feature.flags),
        bench.hdfs().reading(copy));
  }

  private static Match onStore(Workbench bench, Feature feature, Path input) throws IOException {
    Bucket bucket = bench.bucket();
    return new Match(
        bench.wordmillAfter(bucket.direct(), bucket.put(input), feature.flags),
        bench.wordmill(input, feature.flags),
        bucket.downloading(input));
  }

  private static Match asJob(Workbench bench, Feature feature, Path input) throws IOException {
    Counts output = bench.hdfs().output().inAnyOrder();
    String copy = bench.hdfs().put(input);
    return new Match(
        new Contender(
            new ClusterJob(
                bench.namespace(),
                copy,
                feature.fields,
                feature.tokenizer,
                output.directory(),
                "{}"),
            output),
        Workbench.wordmill(bench.output.inAnyOrder(), input, feature.flags),
        new EmptyPods(bench.namespace()));
  }
}
