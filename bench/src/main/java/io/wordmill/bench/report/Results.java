package io.wordmill.bench.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.OperatingSystemMXBean;
import io.wordmill.bench.measure.Match.Runs;
import io.wordmill.spec.Json;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The latest runs of each row, kept as a line of JSON each. */
public record Results(List<Result> all) {
  /** Every run of one row, and what it ran on. */
  public record Result(String row, String machine, Runs runs) {}

  public static Results read(Path file) throws IOException {
    if (!Files.exists(file)) {
      return new Results(List.of());
    }
    try (var lines = new ObjectMapper().readerFor(Result.class).<Result>readValues(file.toFile())) {
      return new Results(lines.readAll());
    }
  }

  public void write(Path file) throws IOException {
    Files.write(file, all.stream().map(Json::write).sorted().toList());
  }

  public Optional<Runs> of(String row) {
    return all.stream().filter(result -> result.row().equals(row)).map(Result::runs).findAny();
  }

  /** With these runs, from this machine, in place of the row's earlier ones. */
  public Results with(String row, Runs runs) throws IOException {
    Result latest = new Result(row, thisMachine(), runs);
    return new Results(Stream.concat(without(row).all.stream(), Stream.of(latest)).toList());
  }

  public Results without(String row) {
    return new Results(all.stream().filter(result -> !result.row().equals(row)).toList());
  }

  private static String thisMachine() throws IOException {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    String processor =
        Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 1).strip())
            .findFirst()
            .orElse(system.getArch());
    return "%d cores of %s, %.0f GiB of memory, Java %s"
        .formatted(
            system.getAvailableProcessors(),
            processor,
            system.getTotalMemorySize() / (double) (1L << 30),
            System.getProperty("java.version"));
  }
}
