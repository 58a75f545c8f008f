package io.wordmill.hadoop.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The process's krb5.conf. */
final class KerberosConfig {
  private static final String PROPERTY = "java.security.krb5.conf";
  private static final Pattern INCLUDE = Pattern.compile("(?m)^\\s*(include(?:dir)?) +(.*\\S)");

  private KerberosConfig() {}

  /** Takes the one among Hadoop's files, or else KRB5_CONFIG, or else leaves the system's. */
  static void choose(@Nullable Path confDir) {
    Path own = confDir == null ? null : confDir.resolve("krb5.conf");
    String file = own != null && Files.exists(own) ? own.toString() : System.getenv("KRB5_CONFIG");
    if (file != null) {
      System.setProperty(PROPERTY, file);
    }
  }

  /** A file copied from a host often includes what only that host has. Java does not say what. */
  static Optional<String> missingInclude() throws IOException {
    Path file = Path.of(System.getProperty(PROPERTY, "/etc/krb5.conf"));
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return Optional.empty();
    }
    return INCLUDE
        .matcher(new String(Files.readAllBytes(file), UTF_8))
        .results()
        .filter(line -> !Files.isReadable(Path.of(line.group(2))))
        .map(
            line ->
                "%s has '%s %s', which is missing or unreadable here: remove that line"
                    .formatted(file, line.group(1), line.group(2)))
        .findFirst();
  }
}
