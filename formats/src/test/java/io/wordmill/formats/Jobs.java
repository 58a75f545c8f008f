package io.wordmill.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.codec.Codecs;
import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.engine.records.FileFormat;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSources;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Runs whole jobs on files of one format. */
public record Jobs(Supplier<FileFormat> format) {
  /** A grouped count's key is its group, a tab and its word. */
  public record Result(Map<String, Long> counts, Counters counters) {}

  public static CountSpec column(Path file, String column) {
    return CountSpec.of(List.of(file.toString()), null).with(Input.COLUMN, column);
  }

  public Result run(CountSpec spec) throws IOException {
    Storage storage = new LocalStorage();
    FileFormat reader = format.get();
    JobContext context =
        new JobContext(
            spec,
            storage,
            WordSources.create(spec, InputFormat.of(spec, _ -> reader), storage, false),
            new Resources(2, 16 << 20, Path.of(System.getProperty("java.io.tmpdir"))),
            Progress.NONE);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Counters counters = new LocalJob(context).toStream(out);
    Map<String, Long> counts = new TreeMap<>();
    for (String line : out.toString(UTF_8).lines().toList()) {
      int tab = line.lastIndexOf('\t');
      counts.put(line.substring(0, tab), Long.valueOf(line.substring(tab + 1)));
    }
    return new Result(counts, counters);
  }

  public Map<String, Long> counts(CountSpec spec) throws IOException {
    return run(spec).counts();
  }

  public JobException failure(CountSpec spec) {
    return catchThrowableOfType(JobException.class, () -> run(spec));
  }

  /** Adds a text's words to the expected counts, in a group if it is not null. */
  public static void expect(Map<String, Long> counts, String group, String text) {
    NaiveCounter.count(List.of(text))
        .forEach(
            (word, count) ->
                counts.merge(group == null ? word : group + "\t" + word, count, Long::sum));
  }

  public static String randomText(Random random, int mostParts, String... parts) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(mostParts + 1); i > 0; i--) {
      text.append(parts[random.nextInt(parts.length)]);
    }
    return text.toString();
  }

  /** Compresses as the name says. */
  public static Path write(Path file, byte[] content) throws IOException {
    try (OutputStream out =
        Codecs.compressing(Compression.ofFile(file.toString()), Files.newOutputStream(file))) {
      out.write(content);
    }
    return file;
  }

  /** A copy with a few bytes changed, often to the values that make lengths extreme. */
  public static byte[] mutated(byte[] bytes, Random random) {
    byte[] copy = bytes.clone();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int at = random.nextInt(copy.length);
      switch (random.nextInt(4)) {
        case 0 -> copy[at] ^= (byte) (1 << random.nextInt(8));
        case 1 -> copy[at] = (byte) random.nextInt();
        case 2 -> copy[at] = 0;
        default ->
            Arrays.fill(copy, at, Math.min(copy.length, at + 1 + random.nextInt(4)), (byte) -1);
      }
    }
    return copy;
  }
}
