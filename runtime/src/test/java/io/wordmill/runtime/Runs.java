package io.wordmill.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.examples.SumJob;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Output;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs one job on Wordmill or on Hadoop's own LocalJobRunner, and reads what it wrote. */
public final class Runs {
  public static final HadoopAccess COMMAND = new HadoopAccess(null, "alice", null, null, true);
  public static final HadoopAccess WORKER = new HadoopAccess(null, "alice", null, null);

  private Runs() {}

  public static CountSpec spec(
      Path input, Path output, CountSpec tokenizer, Map<String, String> properties) {
    return tokenizer
        .with(Input.PATHS, List.of(input.toString()))
        .with(Output.PATH, output.toString())
        .withHadoopProperties(properties);
  }

  public static Counters onWordmill(CountSpec spec, HadoopAccess access) throws IOException {
    return new LocalJob(JobContexts.asHadoop(spec, access, Resources.fit(3, null), Progress.NONE))
        .toDirectory();
  }

  public static Job onHadoop(
      Class<? extends Mapper<?, Text, Text, IntWritable>> mapper,
      Path input,
      Path output,
      Map<String, String> properties)
      throws Exception {
    Job job =
        SumJob.of(hadoopSettings(output, properties), mapper, input.toString(), output.toString());
    if (!job.waitForCompletion(false)) {
      throw new AssertionError("the job failed on Hadoop");
    }
    return job;
  }

  public static Configuration hadoopSettings(Path output, Map<String, String> properties) {
    Configuration settings = new Configuration();
    settings.set("hadoop.tmp.dir", output + "-tmp");
    settings.set("mapreduce.jobtracker.staging.root.dir", output + "-staging");
    settings.set("mapreduce.task.io.sort.mb", "1");
    settings.set("mapreduce.client.completion.pollinterval", "10");
    settings.set("mapreduce.client.progressmonitor.pollinterval", "10");
    properties.forEach(settings::set);
    return settings;
  }

  /** The part files by name, with one character for each byte. */
  public static Map<String, String> parts(Path output) throws IOException {
    Map<String, String> parts = new TreeMap<>();
    try (Stream<Path> files = Files.list(output)) {
      for (Path file : files.filter(f -> f.getFileName().toString().startsWith("part-")).toList()) {
        parts.put(file.getFileName().toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return parts;
  }

  public static CountSpec delimited(String delimiter, Integer fields, int skipFields) {
    return CountSpec.DEFAULT
        .with(Tokenizer.TYPE, Tokenizer.Type.Delimited)
        .with(Tokenizer.DELIMITER, delimiter)
        .with(Tokenizer.FIELDS, fields)
        .with(Tokenizer.SKIP_FIELDS, skipFields);
  }

  public static CountSpec mapper(Object jar, String className) {
    return CountSpec.DEFAULT
        .with(Tokenizer.TYPE, Tokenizer.Type.Mapper)
        .with(Tokenizer.MAPPER_JAR, jar.toString())
        .with(Tokenizer.MAPPER_CLASS, className);
  }

  /** Packs a Mapper into a jar, with all the classes nested in the same outer class. */
  public static CountSpec mapper(Path directory, Class<?> mapper) throws IOException {
    Path jar = directory.resolve("mapper.jar");
    try (JarOutputStream entries = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> member : mapper.getNestHost().getNestMembers()) {
        String name = member.getName().replace('.', '/') + ".class";
        entries.putNextEntry(new JarEntry(name));
        try (InputStream bytes = member.getResourceAsStream("/" + name)) {
          bytes.transferTo(entries);
        }
      }
    }
    return mapper(jar, mapper.getCanonicalName());
  }
}
