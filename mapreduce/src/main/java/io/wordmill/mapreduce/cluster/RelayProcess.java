package io.wordmill.mapreduce.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.spec.Json;
import io.wordmill.spec.program.JobOrder;
import io.wordmill.spec.program.JobRequest;
import io.wordmill.spec.program.JobUpdate;
import io.wordmill.spec.program.JobUpdate.State;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Runs {@code wordmill relay}, and talks to it in lines of JSON. As a process of its own, it keeps
 * Kubernetes' libraries out of the program's class path, and deletes the jobs of a killed driver.
 */
public final class RelayProcess implements Relay {
  /** Ctrl-C is left to the driver, which needs the relay to stop its jobs. */
  private static final String SHELL = "trap '' INT HUP TERM; exec \"$@\"";

  private final Process process;
  private final Map<String, Consumer<JobUpdate>> listeners = new ConcurrentHashMap<>();

  /** Takes the flags that choose the cluster and the file of pod settings. */
  public RelayProcess(List<String> flags) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "/bin/sh", "-c", SHELL, "sh", System.getProperty("wordmill.launcher"), "relay"));
    command.addAll(flags);
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** Returns 0, or the exit code of a relay that has said why it cannot work. */
  public int awaitReady() throws IOException {
    if (!JobUpdate.READY.equals(process.inputReader(UTF_8).readLine())) {
      return Math.max(1, process.onExit().join().exitValue());
    }
    Thread.ofPlatform().daemon().name("relay").start(this::readUpdates);
    return 0;
  }

  @Override
  public void start(JobRequest request, Consumer<JobUpdate> onUpdate) throws IOException {
    listeners.put(request.name(), onUpdate);
    send(new JobOrder(request.name(), request));
  }

  @Override
  public void delete(String name) {
    try {
      send(new JobOrder(name, null));
    } catch (IOException _) {
      // The relay has ended, which readUpdates reports.
    }
  }

  private synchronized void send(JobOrder order) throws IOException {
    process.outputWriter(UTF_8).append(Json.write(order)).append('\n').flush();
  }

  private void readUpdates() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JobUpdate update = Json.read(line, JobUpdate.class);
        listeners.getOrDefault(update.name(), _ -> {}).accept(update);
      }
    } catch (IOException _) {
      process.destroyForcibly();
    }
    listeners.forEach(
        (name, listener) ->
            listener.accept(
                new JobUpdate(
                    name, State.FAILED, "the process that talks to Kubernetes has ended")));
  }
}
