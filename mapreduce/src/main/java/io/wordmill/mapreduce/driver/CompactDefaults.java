package io.wordmill.mapreduce.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A build step: adds Hadoop's default settings to a jar without their descriptions, which are three
 * quarters of the text. Every new Configuration parses these files, and finds this copy first.
 */
public final class CompactDefaults {
  private static final Pattern PROSE =
      Pattern.compile("(?s)<!--.*?-->|<description>.*?</description>");
  private static final Pattern INDENTATION = Pattern.compile("(?<!<value)>\\s+<");

  private CompactDefaults() {}

  /** Takes a jar that is not on this JVM's class path. */
  public static void main(String[] arguments) throws IOException {
    try (var jar = FileSystems.newFileSystem(Path.of(arguments[0]))) {
      for (String name : List.of("core-default.xml", "mapred-default.xml", "yarn-default.xml")) {
        try (InputStream in = requireNonNull(ClassLoader.getSystemResourceAsStream(name))) {
          String xml = PROSE.matcher(new String(in.readAllBytes(), UTF_8)).replaceAll("");
          Files.writeString(jar.getPath(name), INDENTATION.matcher(xml).replaceAll("><"));
        }
      }
    }
  }
}
