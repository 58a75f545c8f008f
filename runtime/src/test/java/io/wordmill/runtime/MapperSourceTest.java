package io.wordmill.runtime;

import static io.wordmill.runtime.Runs.COMMAND;
import static io.wordmill.runtime.Runs.WORKER;
import static io.wordmill.runtime.Runs.onHadoop;
import static io.wordmill.runtime.Runs.onWordmill;
import static io.wordmill.runtime.Runs.parts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.hdfs.TestJvm;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Tokenizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MapperSourceTest {
  private static final Map<String, String> SMALL_SPLITS = Map.of("mapred.max.split.size", "100");

  @TempDir Path directory;
  private Path input;
  private Path output;

  @BeforeEach
  void makeInput() throws IOException {
    input = Files.createDirectory(directory.resolve("in"));
    output = directory.resolve("out");
  }

  @Test
  void aMapperSeesHadoopsSplitsOffsetsAndConfiguration() throws Exception {
    // Lines start on, before and after the edges of splits, and the last split is a long one.
    write("a b", "\ufeff" + "123456\n" + "12345678\r\n".repeat(9) + "12\r".repeat(68));
    write("empty", "");
    write("long", "x".repeat(250) + "\ny");
    Map<String, String> properties = Map.of("mapred.max.split.size", "100", "greeting", "hello");

    onHadoop(TestMappers.Witness.class, input, directory.resolve("hadoop"), properties);
    count(TestMappers.Witness.class, properties);

    assertThat(parts(output)).isEqualTo(parts(directory.resolve("hadoop")));
    assertThat(counts()).contains("hello\t7\n");
  }

  @Test
  void staticFieldsStartAfreshInEachSplitAsOnACluster() throws IOException {
    write("a", "x\ny\ny\n".repeat(500));

    count(TestMappers.StaticCombiner.class, SMALL_SPLITS);

    assertThat(counts()).isEqualTo("x\t500\ny\t1000\n");
  }

  @Test
  void aStaticWritableThatChangesIsStateToo() throws IOException {
    write("a", "x\n".repeat(1500));

    count(TestMappers.StaticTotal.class, SMALL_SPLITS);

    assertThat(counts()).isEqualTo("lines\t1500\n");
  }

  @Test
  void anyAmountsAreSummedAndCountersKept() throws IOException {
    String longWord = "w".repeat(40_000);
    write("a", "big 5000000000\nbig 1\neven 2\neven -2\nless -3\nnone 0\n" + longWord + " 1\n");

    Counters counters = count(TestMappers.Amounts.class, Map.of());

    assertThat(counts())
        .isEqualTo("big\t5000000001\neven\t0\nless\t-3\nnone\t0\n" + longWord + "\t1\n");
    assertThat(counters.values())
        .containsEntry(TestMappers.Amounts.Lines.class.getName() + "/SEEN", 7L);
  }

  @Test
  void whatAMapperPrintsStaysOffStandardOutput() throws IOException {
    write("a", "x\n");
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      count(TestMappers.Talkative.class, Map.of());
      System.out.print("results");
    } finally {
      System.setOut(original);
    }

    assertThat(printed.toString(UTF_8)).isEqualTo("results");
  }

  @Test
  void aMapperThatExitsFailsTheProcess() throws Exception {
    write("a", "x\n");
    CountSpec quitter = Runs.mapper(directory, TestMappers.Quitter.class);

    Process process =
        TestJvm.of(Command.class, directory.toString(), quitter.getOrNull(Tokenizer.MAPPER_CLASS))
            .redirectErrorStream(true)
            .start();

    assertThat(process.getInputStream()).asString(UTF_8).contains("called System.exit");
    assertThat(process.waitFor()).isEqualTo(1);
  }

  @Test
  void aMapperCannotSwallowDamagedInput() throws IOException {
    write("a.gz", "not gzip");

    assertThatThrownBy(() -> count(TestMappers.Swallower.class, Map.of()))
        .isInstanceOf(JobException.class)
        .hasMessageContaining("a.gz");
  }

  @Test
  void anExceptionIsPlacedForAllButQuotedOnlyToAPerson() throws IOException {
    write("a", "a 1\nb secret\n");
    CountSpec amounts = Runs.mapper(directory, TestMappers.Amounts.class);

    assertThatThrownBy(() -> count(amounts, Map.of(), WORKER))
        .hasMessageContainingAll("NumberFormatException", "TestMappers.java:", "offset 4", "/in/a")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> count(amounts, Map.of(), COMMAND)).hasMessageContaining("secret");
  }

  @ParameterizedTest
  @CsvSource({"NeedsSideFile, false, false", "NeedsSideFile, true, false", "Amounts, false, true"})
  void onlyAMappersIoFailureIsWorthAnotherAttempt(String name, String wrap, boolean isPermanent)
      throws Exception {
    write("a", "a secret\n");
    CountSpec mapper =
        Runs.mapper(directory, Class.forName(TestMappers.class.getName() + "$" + name));

    Failure failure = Failure.of(catchThrowable(() -> count(mapper, Map.of("wrap", wrap), WORKER)));

    assertThat(failure.reason().isPermanent()).isEqualTo(isPermanent);
    assertThat(failure.message()).contains(name, "TestMappers.java:").doesNotContain("secret");
  }

  @Test
  void aSlowMapperSendsAHeartbeatForEachRecord() throws IOException {
    write("a", "x\n".repeat(200));
    AtomicInteger heartbeats = new AtomicInteger();
    Progress listener =
        new Progress() {
          @Override
          public void begin(Step step, long totalBytes) {}

          @Override
          public void advance(long bytes) {
            heartbeats.incrementAndGet();
          }
        };
    CountSpec spec =
        Runs.spec(input, output, Runs.mapper(directory, TestMappers.Slow.class), Map.of());

    new LocalJob(JobContexts.create(spec, WORKER, Resources.fit(1, null), listener)).toDirectory();

    assertThat(heartbeats).hasValueGreaterThanOrEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    ".Missing, has no class",
    "'', did you mean",
    ".Base, is abstract",
    "$NeedsArgument, constructor without arguments",
    ".Fractions, emitted org.apache.hadoop.io.DoubleWritable as a value",
    ".TextKeys, is given a LongWritable key",
    ".CounterPerLine, more counters than the limit"
  })
  void anUnfitClassIsRefusedWithItsFault(String member, String fault) throws IOException {
    write("a", "x\n".repeat(2000));
    Path jar = Path.of(Runs.mapper(directory, TestMappers.class).get(Tokenizer.MAPPER_JAR));

    assertThatThrownBy(
            () -> count(Runs.mapper(jar, TestMappers.class.getName() + member), Map.of(), WORKER))
        .isInstanceOf(JobException.class)
        .hasMessageContaining(fault);
    assertThat(output).doesNotExist();
  }

  @Test
  void aJarThatIsMissingOrIsNoJarIsNamed() throws IOException {
    write("a", "x\n");

    assertThatThrownBy(() -> count(Runs.mapper(input.resolve("b"), "M"), Map.of(), WORKER))
        .hasMessageContainingAll("is not a file", "/in/b");
    assertThatThrownBy(() -> count(Runs.mapper(input.resolve("a"), "M"), Map.of(), WORKER))
        .hasMessageContaining("/in/a is not a jar");
  }

  @Test
  void classesComeFromTheJarsInLibToo() throws IOException {
    write("a", "x\nx\n");
    CountSpec inner = Runs.mapper(directory, TestMappers.StaticTotal.class);
    Path outer = directory.resolve("job.jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(outer))) {
      jar.putNextEntry(new JarEntry("lib/mapper.jar"));
      Files.copy(Path.of(inner.getOrNull(Tokenizer.MAPPER_JAR)), jar);
    }

    // The same class on the tests' own class path would keep its total from split to split.
    count(
        Runs.mapper(outer, inner.getOrNull(Tokenizer.MAPPER_CLASS)),
        Map.of("mapred.max.split.size", "1"),
        WORKER);

    assertThat(counts()).isEqualTo("lines\t2\n");
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(input.resolve(name), text);
  }

  private Counters count(Class<?> mapper, Map<String, String> properties) throws IOException {
    return count(Runs.mapper(directory, mapper), properties, COMMAND);
  }

  private Counters count(CountSpec mapper, Map<String, String> properties, HadoopAccess access)
      throws IOException {
    return onWordmill(Runs.spec(input, output, mapper, properties), access);
  }

  private String counts() throws IOException {
    return Files.readString(output.resolve("part-r-00000"));
  }

  static final class Command {
    private Command() {}

    public static void main(String[] arguments) throws IOException {
      Path directory = Path.of(arguments[0]);
      System.setProperty("java.io.tmpdir", arguments[0]);
      CountSpec mapper = Runs.mapper(directory.resolve("mapper.jar"), arguments[1]);
      onWordmill(
          Runs.spec(directory.resolve("in"), directory.resolve("out"), mapper, Map.of()), COMMAND);
    }
  }
}
