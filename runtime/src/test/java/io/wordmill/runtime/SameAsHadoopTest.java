package io.wordmill.runtime;

import static io.wordmill.runtime.Runs.COMMAND;
import static io.wordmill.runtime.Runs.onHadoop;
import static io.wordmill.runtime.Runs.onWordmill;
import static io.wordmill.runtime.Runs.parts;
import static io.wordmill.runtime.Runs.spec;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.examples.Skills;
import io.wordmill.examples.SplitOnSpace;
import io.wordmill.examples.WordCount;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Tokenizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's LocalJobRunner is the oracle. {@code -Dwordmill.seeds=N} tries more inputs. */
final class SameAsHadoopTest {
  private static final int SEEDS = Integer.getInteger("wordmill.seeds", 4);

  private static final List<String> WORDS =
      List.of(
          "",
          "",
          "a",
          "A",
          "b,",
          "é",
          "e\u0301",
          "中文",
          "张三",
          "😀",
          "～",
          "\0",
          "x\013y",
          "x\fy",
          "x\u00a0y",
          "x\u2028y",
          "\u0085",
          "\ufeff",
          "map reduce",
          "z".repeat(15),
          "z".repeat(16),
          "long".repeat(70));
  private static final List<String> LINE_ENDS = List.of("\n", "\n", "\r\n", "\r", "\n\n", "\r\r\n");
  private static final List<String> EXTENSIONS = List.of("", "", "", ".gz", ".bz2", ".deflate");
  private static final CompressionCodecFactory CODECS =
      new CompressionCodecFactory(new Configuration());

  enum Program {
    WORD_COUNT(WordCount.TokenMapper.class, CountSpec.DEFAULT),
    SPLIT_ON_SPACE(SplitOnSpace.SpaceMapper.class, Runs.delimited(" ", null, 0)),
    SKILLS(Skills.SkillMapper.class, Runs.delimited("\t", 5, 1));

    final Class<? extends Mapper<?, Text, Text, IntWritable>> mapper;

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings and numbers.
    final CountSpec builtIn;

    Program(Class<? extends Mapper<?, Text, Text, IntWritable>> mapper, CountSpec builtIn) {
      this.mapper = mapper;
      this.builtIn = builtIn;
    }
  }

  @TempDir Path directory;

  static Stream<Arguments> programsAndSeeds() {
    return Stream.of(Program.values())
        .flatMap(
            program -> IntStream.range(0, SEEDS).mapToObj(seed -> Arguments.of(program, seed)));
  }

  @ParameterizedTest
  @MethodSource("programsAndSeeds")
  void randomInputsGiveHadoopsBytesBuiltInAndAsAMapper(Program program, int seed) throws Exception {
    Random random = new Random(31L * seed + program.name().hashCode());
    Map<String, String> properties = new HashMap<>();
    properties.put("mapreduce.job.reduces", String.valueOf(1 + random.nextInt(3)));
    properties.put("mapred.max.split.size", String.valueOf(2_000 + random.nextInt(6_000)));
    if (seed % 4 == 3) {
      properties.put("textinputformat.record.delimiter", "\r\n");
      properties.put("mapreduce.output.textoutputformat.separator", " → ");
    }
    Path input = Files.createDirectory(directory.resolve("in"));
    for (int i = 0; i < 3; i++) {
      write(input.resolve("file " + i + pick(random, EXTENSIONS)), text(random, 200));
    }

    Job hadoop = onHadoop(program.mapper, input, directory.resolve("hadoop"), properties);

    for (CountSpec tokenizer : List.of(program.builtIn, Runs.mapper(directory, program.mapper))) {
      Path output = directory.resolve(tokenizer.get(Tokenizer.TYPE).name());
      Counters counters = onWordmill(spec(input, output, tokenizer, properties), COMMAND);
      assertThat(parts(output)).isNotEmpty().isEqualTo(parts(directory.resolve("hadoop")));
      assertThat(counters.get(Counter.LINES))
          .isEqualTo(value(hadoop, TaskCounter.MAP_INPUT_RECORDS));
      assertThat(counters.get(Counter.WORDS))
          .isEqualTo(value(hadoop, TaskCounter.MAP_OUTPUT_RECORDS));
      assertThat(
              counters.get(Counter.SKIPPED_LINES)
                  + counters.values().getOrDefault("Skills/Skipped lines", 0L))
          .isEqualTo(hadoop.getCounters().findCounter("Skills", "Skipped lines").getValue());
    }
  }

  /** Hadoop's ZStandardCodec needs libhadoop, so it cannot take part. */
  @ParameterizedTest
  @ValueSource(strings = {"DefaultCodec", "GzipCodec", "BZip2Codec", "SnappyCodec", "Lz4Codec"})
  void eachReadsWhatTheOtherCompressed(String name) throws IOException {
    String className = "org.apache.hadoop.io.compress." + name;
    CompressionCodec codec = CODECS.getCodecByClassName(className);
    StringBuilder words = new StringBuilder();
    new Random(1).longs(40_000).forEach(word -> words.append(word).append('\n'));
    Path plain = write(directory.resolve("plain"), words.toString());
    Path packed =
        write(directory.resolve("packed" + codec.getDefaultExtension()), words.toString());
    Map<String, String> compress =
        Map.of(
            "mapreduce.output.fileoutputformat.compress", "true",
            "mapreduce.output.fileoutputformat.compress.codec", className,
            "mapreduce.job.reduces", "1");

    onWordmill(spec(plain, directory.resolve("expected"), CountSpec.DEFAULT, Map.of()), COMMAND);
    onWordmill(spec(packed, directory.resolve("out"), CountSpec.DEFAULT, compress), COMMAND);

    Path part = directory.resolve("out/part-r-00000" + codec.getDefaultExtension());
    try (InputStream text = codec.createInputStream(Files.newInputStream(part))) {
      assertThat(new String(text.readAllBytes(), ISO_8859_1))
          .hasLineCount(40_000)
          .isEqualTo(parts(directory.resolve("expected")).get("part-r-00000"));
    }
  }

  private static long value(Job job, TaskCounter counter) throws IOException {
    return job.getCounters().findCounter(counter).getValue();
  }

  private static String text(Random random, int lines) {
    StringBuilder text = new StringBuilder(random.nextInt(3) == 0 ? "\ufeff" : "");
    for (int line = 0; line < lines; line++) {
      String gap = random.nextBoolean() ? "\t" : " ";
      int fields = random.nextBoolean() ? 5 : random.nextInt(8);
      for (int field = 0; field < fields; field++) {
        text.append(field == 0 ? "" : gap)
            .append(random.nextInt(3) == 0 ? "w" + random.nextInt(99) : pick(random, WORDS));
      }
      if (line < lines - 1 || random.nextBoolean()) {
        text.append(pick(random, LINE_ENDS));
      }
    }
    return text.toString();
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Compresses with Hadoop's own codec for the file's extension. */
  private static Path write(Path file, String text) throws IOException {
    CompressionCodec codec = CODECS.getCodec(new org.apache.hadoop.fs.Path(file.toString()));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = codec == null ? bytes : codec.createOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return Files.write(file, bytes.toByteArray());
  }
}
