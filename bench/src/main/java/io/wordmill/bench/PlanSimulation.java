package io.wordmill.bench;

import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSources;
import io.wordmill.runtime.RoutingStorage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.TaskReport;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the real plan task on an invented listing, within the harness's heap of 512 MiB. */
@Command(name = "plan", description = "Plans an input that no disk here could hold.")
final class PlanSimulation implements Callable<Integer> {
  private static final String ROOT = "hdfs://simulated:8020/warehouse/crawl";

  /** As many as a NameNode gives in one call. */
  private static final int FILES_PER_DIRECTORY = 1_000;

  @Option(names = "--files", description = "Default: ten million.")
  int files = 10_000_000;

  @Option(names = "--terabytes", description = "Default: 100.")
  long terabytes = 100;

  private final AtomicInteger listings = new AtomicInteger();

  @Override
  public Integer call() throws IOException {
    Path home = Files.createTempDirectory("wordmill-plan");
    String output = home.resolve("out").toString();
    Storage storage = new RoutingStorage(this::simulated);
    CountSpec spec = CountSpec.of(List.of(ROOT), output);
    JobContext context =
        new JobContext(
            spec,
            storage,
            WordSources.create(spec, InputFormat.of(spec), storage, false),
            Resources.fit(null, null),
            Progress.NONE);
    try {
      long start = System.nanoTime();
      TaskReport plan = new ClusterTasks(context, "run").plan();
      System.out.printf(
          "%,d splits, %,d partitions, %,d spill reads; %,d listings; a plan of %,d MB in %.0f s%n",
          plan.splits(),
          plan.partitions(),
          (long) plan.splits() * plan.partitions(),
          listings.get(),
          Files.size(Path.of(WorkDirectories.of(output, "run"), "plan")) / 1_000_000,
          (System.nanoTime() - start) / 1e9);
    } finally {
      storage.delete(home.toString());
    }
    return 0;
  }

  private Storage simulated() {
    return (Storage)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Storage.class},
            (_, method, arguments) ->
                switch (method.getName()) {
                  case "qualify" -> ROOT;
                  case "stat" -> Optional.of(new FileEntry(ROOT, true, 0, 0));
                  case "list" -> list((String) arguments[0]);
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }

  /** Files are named as Spark names them, which leaves little for prefix compression. */
  private List<FileEntry> list(String directory) {
    listings.incrementAndGet();
    if (directory.equals(ROOT)) {
      return IntStream.range(0, files / FILES_PER_DIRECTORY)
          .mapToObj(batch -> new FileEntry(ROOT + "/batch=" + batch, true, 0, 0))
          .toList();
    }
    String suffix = "-" + UUID.randomUUID() + "-c000.txt";
    long length = terabytes * 1_000_000_000_000L / files;
    return IntStream.range(0, FILES_PER_DIRECTORY)
        .mapToObj(
            part ->
                new FileEntry(
                    Locations.child(directory, "part-" + part + suffix), false, length, part))
        .toList();
  }
}
