package io.wordmill.bench.rows;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Rows that share a table, and can be chosen by one name. */
public record Group(String name, List<Row> rows) {
  public static final List<Group> ALL =
      List.of(
          new Group("inputs", InputRows.ALL),
          new Group("tokenizers", TokenizerRows.ALL),
          new Group("regex", RegexRows.ALL),
          new Group("records", RecordRows.ALL),
          new Group("codecs", CodecRows.ALL),
          new Group("limits", LimitRows.ALL),
          new Group("hdfs", HdfsRows.ALL),
          new Group("stores", StoreRows.ALL),
          new Group("records-hdfs", InterfaceRows.ON_HDFS),
          new Group("records-store", InterfaceRows.ON_STORE),
          new Group("programs", ProgramRows.ALL),
          new Group("cluster", ClusterRows.AGAINST_SPARK),
          new Group("records-jobs", InterfaceRows.AS_JOBS),
          new Group("stragglers", ClusterRows.STRAGGLERS),
          new Group("pods", ClusterRows.PROGRAMS),
          new Group("splits", ClusterRows.SPLITS));

  /** The rows with these names, and those of the groups with these names, in the order given. */
  public static List<Row> select(Collection<String> names) {
    return names.stream().flatMap(Group::named).distinct().toList();
  }

  private static Stream<Row> named(String name) {
    List<Row> rows =
        ALL.stream()
            .flatMap(
                group ->
                    group.rows.stream()
                        .filter(row -> group.name.equals(name) || row.name().equals(name)))
            .toList();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException("no row or group is named " + name + ": see --list");
    }
    return rows.stream();
  }
}
