package io.wordmill.bench.rows;

import io.wordmill.bench.cluster.Namespace;
import io.wordmill.bench.corpus.Cache;
import io.wordmill.bench.corpus.Corpora;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Program;
import io.wordmill.bench.measure.Shell;
import io.wordmill.bench.measure.Work;
import io.wordmill.bench.peer.DuckDb;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.Output.Format;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What rows are set up with: corpora, a place for output, and servers once a row asks for them. */
public final class Workbench implements AutoCloseable {
  final Cache cache;
  final Corpora corpora;
  final Counts output;
  private final Path scratch;
  final String host;
  private @Nullable Hdfs hdfs;
  private @Nullable Bucket bucket;
  private @Nullable Namespace namespace;

  public Workbench(Cache cache, double scale, String host) throws IOException {
    this.cache = cache;
    this.corpora = new Corpora(cache, scale);
    this.scratch = Files.createTempDirectory(cache.directory(), "scratch");
    this.output = new Counts(new LocalStorage(), scratch.resolve("out").toString(), Format.Tsv);
    this.host = host;
  }

  Contender wordmill(Path input, Object... flags) throws IOException {
    return wordmill(output, input, flags);
  }

  static Contender wordmill(Counts output, Object input, Object... flags) throws IOException {
    return new Contender(count(output, input, flags), output);
  }

  /** {@code prefix} is a command that runs another, such as {@code env}. */
  Contender wordmillAfter(List<String> prefix, String input, Object... flags) throws IOException {
    return new Contender(Shell.command(prefix, count(output, input, flags)), output);
  }

  private static List<String> count(Counts output, Object input, Object... flags)
      throws IOException {
    // The command builds itself when its sources have changed, which must not be timed.
    Shell.run(Shell.command("./wordmill", "--version"));
    return Shell.command(
        "./wordmill", "count", input, "-o", output.directory(), Shell.command(flags));
  }

  DuckDb duckDb() {
    return new DuckDb(cache, output);
  }

  /** The hash of a query's result, for a row whose peer cannot vouch for the counts. */
  String digestOf(String query) throws IOException {
    return Files.readString(
        cache.get(
            "expected-%08x".formatted(query.hashCode()),
            file -> Files.writeString(file, duckDb().running(query).run().digest())));
  }

  static Work reading(Path input) {
    return new Program(Shell.bash("find \"$1\" -type f -exec cat {} + >/dev/null", input));
  }

  Hdfs hdfs() throws IOException {
    if (hdfs == null) {
      hdfs = Hdfs.start(scratch.resolve("hdfs"), host);
    }
    return hdfs;
  }

  Bucket bucket() throws IOException {
    if (bucket == null) {
      bucket = new Bucket(scratch.resolve("minio"));
    }
    return bucket;
  }

  Namespace namespace() throws IOException {
    if (InetAddress.getByName(host).isLoopbackAddress()) {
      throw new IOException("pods cannot reach " + host + ": run this row by `make bench-cluster`");
    }
    if (namespace == null) {
      namespace = Namespace.create();
    }
    return namespace;
  }

  @Override
  public void close() throws IOException {
    if (namespace != null) {
      namespace.close();
    }
    if (hdfs != null) {
      hdfs.close();
    }
    if (bucket != null) {
      bucket.close();
    }
    output.storage().delete(scratch.toString());
  }
}
