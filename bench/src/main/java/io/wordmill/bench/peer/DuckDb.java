package io.wordmill.bench.peer;

import io.wordmill.bench.corpus.Cache;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Shell;
import io.wordmill.spec.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** DuckDB, in a process that runs one of {@link DuckDbQueries} and writes its rows in order. */
public record DuckDb(Cache cache, Counts output) {
  private static final String UNPACK =
      """
      mkdir "$2"; cd "$2"; jar --extract --file "$1"/duckdb_jdbc-*.jar
      mv "libduckdb_java.so_linux_$3" libduckdb_java.so; rm libduckdb_java.so_*
      """;

  public Contender running(String query) throws IOException {
    return running(query, Compression.None);
  }

  public Contender running(String query, Compression compression) throws IOException {
    return new Contender(command(unpacked(), query, compression), output);
  }

  /** For a format that DuckDB cannot read: the query reads what a decompressor prints. */
  public Contender behind(List<String> decompressor, Path directory, String query)
      throws IOException {
    String pipeline = "cat \"$1\"/* | \"${@:3:$2}\" | \"${@:3+$2}\"";
    List<String> duckDb = command(unpacked(), query, Compression.None);
    return new Contender(
        Shell.bash(pipeline, directory, decompressor.size(), decompressor, duckDb), output);
  }

  /** For a format that DuckDB cannot write: a compressor then replaces its file. */
  public Contender before(List<String> compressor, String query) throws IOException {
    String sequence = "\"${@:3+$2}\"; \"${@:3:$2}\" \"$1\"/part-0";
    List<String> duckDb = command(unpacked(), query, Compression.None);
    return new Contender(
        Shell.bash(sequence, output.directory(), compressor.size(), compressor, duckDb), output);
  }

  /** With the driver as it ships, which unpacks its native library at each start. */
  public Contender overJdbc(String query) throws IOException {
    Path jars = PeerJars.of("duckdb", cache).resolve("*");
    return new Contender(command(jars, query, Compression.None), output);
  }

  /** The driver, unpacked ahead of time. */
  private Path unpacked() throws IOException {
    Path jars = PeerJars.of("duckdb", cache);
    String machine = System.getProperty("os.arch").replace("aarch64", "arm64");
    return cache.get(
        jars.getFileName() + "-unpacked",
        directory -> Shell.run(Shell.bash(UNPACK, jars, directory, machine)));
  }

  private List<String> command(Path driver, String query, Compression compression) {
    String format =
        switch (output.format()) {
          case Tsv -> "FORMAT csv, DELIMITER '\t', QUOTE '', ESCAPE '', HEADER false";
          case Csv -> "FORMAT csv";
          case Jsonl -> "FORMAT json";
          case Parquet -> "FORMAT parquet";
        };
    String sql =
        """
        SET preserve_insertion_order = false; SET autoinstall_known_extensions = false;
        COPY (%s ORDER BY 1) TO '%s/part-0%s' (%s)"""
            .formatted(query, output.directory(), compression.extension(), format);
    return Shell.java(
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-Djava.library.path=" + driver,
        "-cp",
        driver + ":" + PeerJars.HARNESS,
        DuckDbMain.class.getName(),
        output.directory(),
        sql);
  }
}
