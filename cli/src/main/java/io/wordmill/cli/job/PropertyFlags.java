package io.wordmill.cli.job;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** Hadoop's {@code -D}, for each subcommand that may reach HDFS. */
public final class PropertyFlags {
  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      description = "Set a Hadoop property. May be repeated.")
  Map<String, String> values = new LinkedHashMap<>();

  public Map<String, String> values() {
    return values;
  }
}
