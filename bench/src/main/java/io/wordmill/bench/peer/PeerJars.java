package io.wordmill.bench.peer;

import io.wordmill.bench.corpus.Cache;
import io.wordmill.bench.measure.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The jars of a profile in bench/peers/pom.xml, fetched when they are first needed. */
final class PeerJars {
  /** Holds the main classes that run in a peer's process. */
  static final Path HARNESS = Path.of("bench/target/wordmill-bench.jar").toAbsolutePath();

  private static final Path POM = Path.of("bench/peers/pom.xml");

  private PeerJars() {}

  static Path of(String profile, Cache cache) throws IOException {
    return cache.get(
        "%s-%08x".formatted(profile, Files.readString(POM).hashCode()),
        directory ->
            Shell.run(
                Shell.command(
                    "mvn",
                    "--batch-mode",
                    "--file=" + POM,
                    "--activate-profiles=" + profile,
                    "dependency:copy-dependencies",
                    "-DoutputDirectory=" + directory)));
  }
}
