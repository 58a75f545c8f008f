package io.wordmill.bench.rows;

import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Sample;
import io.wordmill.bench.measure.Shell;
import io.wordmill.bench.measure.Work;
import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.runtime.RoutingStorage;
import io.wordmill.spec.Output.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The project's development HDFS, a real NameNode and DataNode, in a process of its own. */
final class Hdfs implements AutoCloseable {
  private static final String SERVING = "Serving ";

  private final Storage storage = RoutingStorage.of(Map.of(), HadoopAccess.fromEnvironment());
  private final Process servers;
  private final String uri;

  private Hdfs(Process servers, String uri) {
    this.servers = servers;
    this.uri = uri;
  }

  static Hdfs start(Path directory, String host) throws IOException {
    Path log = Files.createDirectories(directory).resolve("log");
    String classPath = "dev-hdfs/target/wordmill-dev-hdfs.jar:dev-hdfs/target/lib/*";
    String main = "io.wordmill.devhdfs.DevHdfs";
    // They serve while `cat` runs, and its input ends with this process, however that ends.
    List<String> cat = Shell.bash("cat");
    Process servers =
        new ProcessBuilder(
                Shell.java("-XX:+UseSerialGC", "-cp", classPath, main, directory, host, 0, cat))
            .redirectError(log.toFile())
            .start();
    var ready = servers.inputReader().lines().filter(line -> line.startsWith(SERVING)).findFirst();
    if (ready.isEmpty()) {
      throw new IOException("HDFS did not start:\n" + Files.readString(log));
    }
    return new Hdfs(servers, ready.get().substring(SERVING.length()));
  }

  /** The URI of a copy of the file. */
  String put(Path file) throws IOException {
    String copy = uri + "/" + file.getFileName();
    if (storage.stat(copy).isEmpty()) {
      try (OutputStream out = storage.create(copy)) {
        Files.copy(file, out);
      }
    }
    return copy;
  }

  Counts output() {
    return new Counts(storage, uri + "/out", Format.Tsv);
  }

  /** One client, already connected, that reads the file and does nothing with it. */
  Work reading(String file) {
    return () -> {
      long start = System.nanoTime();
      try (InputStream in = storage.open(file, 0)) {
        in.transferTo(OutputStream.nullOutputStream());
      }
      return Sample.since(start);
    };
  }

  @Override
  public void close() {
    Shell.end(servers);
    servers.onExit().join();
  }
}
