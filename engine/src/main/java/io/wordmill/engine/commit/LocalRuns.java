package io.wordmill.engine.commit;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** Names the command's runs after their process, so that a dead one's work can be told apart. */
public final class LocalRuns {
  private static final String PREFIX = "local-";

  private LocalRuns() {}

  public static String newName() throws IOException {
    return ownPrefix()
        + ProcessHandle.current().pid()
        + "-"
        + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
  }

  static Leftovers.Owner ownerOf(String run) throws IOException {
    String prefix = ownPrefix();
    if (!run.matches(prefix + "\\d{1,18}-.*")) {
      // A WordCountJob's run is its name, which may start with the prefix too, and a digest.
      return run.startsWith(PREFIX) && !run.matches(".*-\\p{XDigit}{12}")
          ? Leftovers.Owner.ELSEWHERE
          : Leftovers.Owner.CLUSTER;
    }
    long pid = Long.parseLong(run.substring(prefix.length(), run.indexOf('-', prefix.length())));
    return ProcessHandle.of(pid).isPresent() ? Leftovers.Owner.RUNNING : Leftovers.Owner.DEAD;
  }

  private static String ownPrefix() throws IOException {
    return PREFIX
        + Integer.toHexString((System.getProperty("user.name") + "@" + processSpace()).hashCode())
        + "-";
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
