package io.wordmill.bench.rows;

import static io.wordmill.engine.storage.ObjectStore.PARALLEL_REQUESTS;

import io.wordmill.bench.measure.Sample;
import io.wordmill.bench.measure.Shell;
import io.wordmill.bench.measure.Work;
import io.wordmill.engine.base.Parallel;
import io.wordmill.s3.StoreProxy;
import io.wordmill.s3.StoreServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A bucket on a MinIO server, which runs in a process of its own. */
final class Bucket implements AutoCloseable {
  private final StoreServer server;
  private final String name;
  private final List<StoreProxy> proxies = new ArrayList<>();

  Bucket(Path directory) throws IOException {
    server = StoreServer.start(StoreServer.Kind.MINIO, directory);
    name = server.newBucket();
  }

  /** The URI of a copy of a file or a directory. */
  String put(Path input) throws IOException {
    if (server.keys(name, keyOf(input)).isEmpty()) {
      List<Path> files;
      try (Stream<Path> all = Files.walk(input)) {
        files = all.filter(Files::isRegularFile).toList();
      }
      Parallel.forEach(
          files.size(),
          PARALLEL_REQUESTS,
          i -> {
            String key = Path.of(keyOf(input)).resolve(input.relativize(files.get(i))).toString();
            server.client().putObject(request -> request.bucket(name).key(key), files.get(i));
          });
    }
    return "s3://" + name + "/" + keyOf(input);
  }

  /** The words before a command that is to use this store. */
  List<String> direct() {
    return reaching(server.endpoint());
  }

  /** The same through a proxy that holds each request back. */
  List<String> delayedBy(Duration latency) throws IOException {
    proxies.add(
        new StoreProxy(
            server.endpoint(),
            _ -> {
              Thread.sleep(latency);
              return StoreProxy.Outcome.PASS;
            }));
    return reaching(proxies.getLast().endpoint());
  }

  /** One client, already connected, that reads the copy with no proxy and does nothing with it. */
  Work downloading(Path input) {
    return () -> {
      long start = System.nanoTime();
      List<String> keys = server.keys(name, keyOf(input));
      Parallel.forEach(
          keys.size(),
          PARALLEL_REQUESTS,
          i -> {
            try (InputStream in =
                server.client().getObject(request -> request.bucket(name).key(keys.get(i)))) {
              byte[] buffer = new byte[64 << 10];
              while (in.read(buffer) >= 0) {}
            }
          });
      return Sample.since(start);
    };
  }

  @Override
  public void close() throws IOException {
    for (StoreProxy proxy : proxies) {
      proxy.close();
    }
    server.close();
  }

  /** In a folder of its own, so that no input's key is the start of another's. */
  private static String keyOf(Path input) {
    return input.getFileName() + "/" + input.getFileName();
  }

  private static List<String> reaching(URI endpoint) {
    return Shell.command(
        "env",
        "--unset=AWS_ENDPOINT_URL_S3",
        "--unset=AWS_SESSION_TOKEN",
        "--unset=AWS_PROFILE",
        List.copyOf(StoreServer.environment(endpoint).entrySet()));
  }
}
