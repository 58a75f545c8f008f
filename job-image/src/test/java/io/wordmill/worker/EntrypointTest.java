package io.wordmill.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.spec.Assignment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The image's entry point and JVM flags, laid out as the Dockerfile does. */
class EntrypointTest {
  private static final Path ENGINE = Path.of("../engine/src/main/jvm");

  @TempDir Path home;
  private ProcessBuilder worker;

  @BeforeEach
  void layOut() throws IOException {
    Path entrypoint = Files.copy(Path.of("entrypoint"), home.resolve("entrypoint"));
    Files.copy(ENGINE.resolve("aot-cache.bash"), home.resolve("aot-cache.bash"));
    Files.writeString(
        home.resolve("jvm.options"),
        Files.readString(Path.of("jvm.options"))
            + Files.readString(ENGINE.resolve("engine.options"))
            + "-cp '%s'".formatted(System.getProperty("java.class.path")));
    Path programs = Files.createDirectory(home.resolve("programs"));
    Files.copy(Path.of("program.options"), programs.resolve("program.options"));
    // The JVM checks for conflicting flags before it finds that this is no cache.
    Files.createFile(home.resolve("worker.aot"));
    worker = new ProcessBuilder("bash", entrypoint.toString()).redirectErrorStream(true);
    worker.environment().put("TMPDIR", home.toString());
    worker
        .environment()
        .put("PATH", System.getProperty("java.home") + "/bin:" + System.getenv("PATH"));
  }

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS, -Xshare:auto -XX:+UseG1GC",
    "_JAVA_OPTIONS, -Xshare:off -XX:+UseParallelGC"
  })
  void theWorkerStartsUnderFlagsThatAClusterInjects(String variable, String flags)
      throws Exception {
    worker.environment().put(variable, flags);

    Process process = worker.start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("usage: ");
    assertThat(process.waitFor()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "plan, false, 1",
    "map, false, 4",
    "map, true, 1",
    "reduce, false, 4",
    "program reduce, false, 4",
    "program commit, false, 1"
  })
  void onlyTasksThatMayBeLongHaveTheOptimizingCompiler(
      String arguments, boolean hasSmallInput, int lastTier) throws Exception {
    worker.command().addAll(List.of(arguments.split(" ", -1)));
    worker.environment().put("JAVA_TOOL_OPTIONS", "-XX:+PrintCommandLineFlags");
    if (hasSmallInput) {
      worker.environment().put(Assignment.SMALL_INPUT_VARIABLE, "true");
    }

    assertThat(new String(worker.start().getInputStream().readAllBytes(), UTF_8))
        .contains("-XX:TieredStopAtLevel=" + lastTier);
  }
}
