package io.wordmill.mapreduce.job;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.util.RunJar;

/** Where a program's classes come from, in its driver and in its tasks. */
public final class ClassPaths {
  /**
   * A job's setting: the URLs that its driver loads classes from. As with LocalJobRunner, a task on
   * the driver's machine also finds classes there, after the job's own.
   */
  public static final String DRIVER_CLASS_PATH = "wordmill.driver.classpath";

  private ClassPaths() {}

  /** Unpacks some of a jar, and returns what Hadoop loads from: the jar, classes/ and lib/. */
  public static List<URL> unpack(Path jar, Path directory, Pattern entries) throws IOException {
    Path classes = Files.createDirectories(directory.resolve("classes"));
    RunJar.unJar(jar.toFile(), directory.toFile(), entries);
    List<URL> urls = new ArrayList<>(List.of(url(directory), url(jar), url(classes)));
    urls.addAll(jarsIn(directory.resolve("lib")));
    return urls;
  }

  /** Reads a class path in which {@code DIRECTORY/*} means its jars, as the JVM does. */
  public static List<URL> parse(String classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      if (entry.equals("*") || entry.endsWith("/*")) {
        urls.addAll(jarsIn(Path.of(entry).toAbsolutePath().resolveSibling("")));
      } else if (!entry.isEmpty()) {
        urls.add(url(Path.of(entry)));
      }
    }
    return urls;
  }

  public static URL url(Path path) throws MalformedURLException {
    return path.toUri().toURL();
  }

  private static List<URL> jarsIn(Path directory) throws IOException {
    List<URL> urls = new ArrayList<>();
    if (Files.isDirectory(directory)) {
      try (Stream<Path> files = Files.list(directory)) {
        for (Path file : files.sorted().toList()) {
          if (file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
            urls.add(url(file));
          }
        }
      }
    }
    return urls;
  }
}
