package io.wordmill.bench.measure;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * A command that starts further JVMs. GNU time reports only the largest, so this watches them all
 * and adds up their peaks, though they need not come at once, and some pages are shared.
 */
public record SeveralJvms(List<String> command) implements Work {
  private static final int POLL_MILLIS = 100;

  @Override
  public Sample run() throws IOException {
    List<ProcessHandle> earlier = ProcessHandle.current().descendants().toList();
    Map<ProcessHandle, Double> peaks = new ConcurrentHashMap<>();
    Sample sample;
    try (var watcher = Executors.newSingleThreadScheduledExecutor()) {
      var _ =
          watcher.scheduleWithFixedDelay(
              () ->
                  ProcessHandle.current()
                      .descendants()
                      .filter(process -> !earlier.contains(process))
                      .forEach(process -> notePeak(process, peaks)),
              POLL_MILLIS,
              POLL_MILLIS,
              TimeUnit.MILLISECONDS);
      sample = new Program(command).run();
    }
    if (peaks.size() < 2) {
      throw new IOException("saw no second JVM in " + String.join(" ", command));
    }
    Sample.Usage usage = requireNonNull(sample.usage());
    double others =
        peaks.values().stream().sorted().limit(peaks.size() - 1).reduce(0.0, Double::sum);
    return new Sample(
        sample.seconds(),
        new Sample.Usage(usage.cpuSeconds(), usage.peakMebibytes() + others),
        sample.phases());
  }

  private static void notePeak(ProcessHandle process, Map<ProcessHandle, Double> peaks) {
    try {
      List<String> status = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"));
      for (String line : status) {
        if (line.startsWith("VmHWM:") && status.contains("Name:\tjava")) {
          peaks.put(process, Double.parseDouble(line.replaceAll("\\D", "")) / 1024);
        }
      }
    } catch (IOException _) {
      // It has just ended.
    }
  }
}
