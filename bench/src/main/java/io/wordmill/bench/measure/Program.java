package io.wordmill.bench.measure;

import static java.lang.Double.parseDouble;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A whole process, from before its start to after its exit, under GNU time. */
public record Program(List<String> command) implements Work {
  @Override
  public Sample run() throws IOException {
    Path report = Files.createTempFile("bench", ".time");
    try {
      long start = System.nanoTime();
      Shell.run(Shell.command("time", "--format=%U %S %M", "--output=" + report, command));
      double seconds = Sample.since(start).seconds();
      String[] fields = Files.readString(report).strip().split(" ", -1);
      double cpuSeconds = parseDouble(fields[0]) + parseDouble(fields[1]);
      return new Sample(
          seconds, new Sample.Usage(cpuSeconds, parseDouble(fields[2]) / 1024), List.of());
    } finally {
      Files.delete(report);
    }
  }
}
