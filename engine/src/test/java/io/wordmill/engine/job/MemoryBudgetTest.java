package io.wordmill.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.WordSources;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Runs jobs on eight threads with a budget of 256 MiB, in a JVM whose heap is little more. */
class MemoryBudgetTest {
  private static final int MIB = 1 << 20;

  @TempDir Path directory;

  @Test
  void longJsonLinesFit() throws Exception {
    int words = 60_000_000 / "abcdefghi中文 ".getBytes(UTF_8).length;
    Path first = directory.resolve("0.jsonl");
    Files.writeString(first, "{\"text\":\"" + "abcdefghi中文 ".repeat(words) + "\"}\n");
    for (int i = 1; i < 4; i++) {
      Files.createLink(directory.resolve(i + ".jsonl"), first);
    }
    assertThat(count("text")).isEqualTo(4L * words + " words, 1 distinct");
  }

  @Test
  void longWordsFitAfterOrdinaryOnesHaveFilledTheTables() throws Exception {
    Files.writeString(
        directory.resolve("a"),
        IntStream.range(0, 3_000_000).mapToObj(Integer::toString).collect(Collectors.joining(" ")));
    for (int i = 0; i < 15; i++) {
      Files.writeString(directory.resolve("b" + i), Character.toString('a' + i).repeat(15 * MIB));
    }
    assertThat(count("")).isEqualTo("3000015 words, 3000015 distinct");
  }

  @Test
  void xzDictionariesTakeTurns() throws Exception {
    LZMA2Options options = new LZMA2Options(0);
    options.setDictSize(64 * MIB);
    Path first = directory.resolve("0.xz");
    try (OutputStream out = new XZOutputStream(Files.newOutputStream(first), options)) {
      out.write("a b\n".repeat(2_000_000).getBytes(UTF_8));
    }
    for (int i = 1; i < 8; i++) {
      Files.createLink(directory.resolve(i + ".xz"), first);
    }
    assertThat(count("")).isEqualTo("32000000 words, 2 distinct");
  }

  @Test
  void aWindowThatCannotFitIsRefusedInAnyFrame() throws Exception {
    try (OutputStream file = Files.newOutputStream(directory.resolve("a.zst"))) {
      for (int windowLog : new int[] {20, 28}) {
        ZstdOutputStreamNoFinalizer frame = new ZstdOutputStreamNoFinalizer(file);
        frame.setWindowLog(windowLog).write("a b\n".getBytes(UTF_8));
        frame.flush();
        frame.closeWithoutClosingParentStream();
      }
    }
    assertThat(count("")).contains("a.zst was compressed with a window of 256 MiB", "--memory");
  }

  private String count(String jsonField) throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx320m",
                "-Xmn16m",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                directory.toString(),
                jsonField)
            .redirectErrorStream(true)
            .start();
    String printed = new String(child.getInputStream().readAllBytes(), UTF_8);
    child.waitFor();
    return printed
        .strip()
        .lines()
        .filter(line -> !line.startsWith("Picked up"))
        .collect(Collectors.joining("\n"));
  }

  static final class Child {
    private Child() {}

    static void main(String[] args) throws IOException {
      CountSpec spec =
          CountSpec.of(List.of(args[0]), null)
              .with(Input.JSON_FIELD, args[1].isEmpty() ? null : args[1]);
      Storage storage = new LocalStorage();
      JobContext context =
          new JobContext(
              spec,
              storage,
              WordSources.create(spec, InputFormat.of(spec), storage, false),
              new Resources(8, 256 * MIB, Path.of(args[0])),
              Progress.NONE);
      Counters counters = new LocalJob(context).toStream(OutputStream.nullOutputStream());
      System.out.println(
          counters.get(Counter.WORDS)
              + " words, "
              + counters.get(Counter.DISTINCT_WORDS)
              + " distinct");
    }
  }
}
