package io.wordmill.engine.commit;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Names the command's runs after their process, so that a dead one's work can be told apart.
 *
 * @param user the user, the host's name and the namespace of process ids
 * @param boot differs between hosts, even between clones with one name
 */
public record LocalRuns(String user, String boot) {
  private static final String PREFIX = "local-";

  public static LocalRuns here() throws IOException {
    return new LocalRuns(System.getProperty("user.name") + "@" + processSpace(), bootId());
  }

  public String newName() {
    return prefix(user + boot)
        + ProcessHandle.current().pid()
        + "-"
        + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
  }

  public Leftovers.Owner ownerOf(String run) {
    // The first release named its runs without the boot.
    for (String prefix : List.of(prefix(user + boot), prefix(user))) {
      if (run.matches(prefix + "\\d{1,18}-.*")) {
        long pid =
            Long.parseLong(run.substring(prefix.length(), run.indexOf('-', prefix.length())));
        return ProcessHandle.of(pid).isPresent() ? Leftovers.Owner.RUNNING : Leftovers.Owner.DEAD;
      }
    }
    // A WordCountJob's run is its name, which may start with the prefix too, and a digest.
    return run.startsWith(PREFIX) && !run.matches(".*-\\p{XDigit}{12}")
        ? Leftovers.Owner.ELSEWHERE
        : Leftovers.Owner.CLUSTER;
  }

  private static String prefix(String identity) {
    return PREFIX + Integer.toHexString(identity.hashCode()) + "-";
  }

  /** Linux draws a random id at each boot. Elsewhere, the first process's start time serves. */
  private static String bootId() throws IOException {
    Path id = Path.of("/proc/sys/kernel/random/boot_id");
    return Files.isReadable(id)
        ? Files.readAllLines(id).toString()
        : ProcessHandle.of(1).flatMap(first -> first.info().startInstant()).toString();
  }

  /** Where process ids mean what they mean here. On Linux, this takes no look-up in DNS. */
  private static String processSpace() throws IOException {
    Path namespace = Path.of("/proc/self/ns/pid");
    if (Files.isSymbolicLink(namespace)) {
      return Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).toString()
          + Files.readSymbolicLink(namespace);
    }
    return InetAddress.getLocalHost().getHostName();
  }
}
