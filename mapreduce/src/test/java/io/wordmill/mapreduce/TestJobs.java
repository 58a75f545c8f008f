package io.wordmill.mapreduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.wordmill.mapreduce.submit.Provider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Jobs that this JVM drives, on either runner, and the jar of the tests' own programs. */
final class TestJobs {
  static final String HADOOP = "local";
  static final String WORDMILL = Provider.FRAMEWORK;

  private static final Path CLASSES = Path.of("target/test-classes");

  /** The package {@code programs}. */
  static final Path JAR = packPrograms();

  private TestJobs() {}

  static Configuration on(String framework) {
    Configuration settings = new Configuration();
    settings.set(MRConfig.FRAMEWORK_NAME, framework);
    settings.set(MRJobConfig.JAR, JAR.toString());
    settings.set("hadoop.tmp.dir", Path.of("target/hadoop").toAbsolutePath().toString());
    settings.set("mapreduce.jobtracker.staging.root.dir", "${hadoop.tmp.dir}/staging");
    settings.setInt(MRJobConfig.IO_SORT_MB, 1);
    settings.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 5);
    settings.setInt(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 5);
    settings.setBoolean(Job.USED_GENERIC_PARSER, true);
    return settings;
  }

  static Job job(Configuration settings, Path input, Path output) throws IOException {
    Job job = Job.getInstance(settings);
    FileInputFormat.addInputPaths(job, input.toString());
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(output.toString()));
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    return job;
  }

  /** A directory with a file, and so a map, for each text. */
  static Path input(Path directory, String... texts) throws IOException {
    Files.createDirectories(directory);
    for (int i = 0; i < texts.length; i++) {
      Files.writeString(directory.resolve("file-" + i), texts[i]);
    }
    return directory;
  }

  /** Every file but the checksums, with a character for each byte. */
  static Map<String, String> contents(Path directory) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.toString().endsWith(".crc")) {
          contents.put(directory.relativize(file).toString(), Files.readString(file, ISO_8859_1));
        }
      }
    }
    return contents;
  }

  static void pack(Path jar, Manifest manifest, Map<String, byte[]> entries) throws IOException {
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
  }

  /** The files under a directory of a class path, by their names in a jar. */
  static Map<String, byte[]> entries(Path root, String directory) throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root.resolve(directory))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        entries.put(root.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    return entries;
  }

  private static Path packPrograms() {
    try {
      Path jar = Path.of("target/test-programs.jar").toAbsolutePath();
      pack(jar, new Manifest(), entries(CLASSES, "io/wordmill/mapreduce/programs"));
      return jar;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
