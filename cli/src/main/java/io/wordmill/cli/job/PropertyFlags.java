package io.wordmill.cli.job;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.LinkedHashMap;
import java.util.Map;

/** Hadoop's {@code -D}, for each subcommand that may reach HDFS. */
public final class PropertyFlags {
  public static final Flag<String> DEFINE =
      Flag.repeated("-D", "KEY=VALUE", String.class, "Set a Hadoop property. May be repeated.");

  private PropertyFlags() {}

  public static Map<String, String> of(Arguments arguments) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (String property : arguments.all(DEFINE)) {
      int equals = property.indexOf('=');
      if (equals < 1) {
        throw new JobException(Reason.InvalidSpec, "-D takes KEY=VALUE, not " + property);
      }
      properties.put(property.substring(0, equals), property.substring(equals + 1));
    }
    return properties;
  }
}
