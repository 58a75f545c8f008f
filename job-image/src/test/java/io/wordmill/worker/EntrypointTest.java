package io.wordmill.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The image's entry point and JVM flags, laid out as the Dockerfile does. */
class EntrypointTest {
  private static final Path ENGINE = Path.of("../engine/src/main/jvm");

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS, -Xshare:auto -XX:+UseG1GC",
    "_JAVA_OPTIONS, -Xshare:off -XX:+UseParallelGC"
  })
  void theWorkerStartsUnderFlagsThatAClusterInjects(String variable, String flags)
      throws Exception {
    Path entrypoint = Files.copy(Path.of("entrypoint"), home.resolve("entrypoint"));
    Files.copy(ENGINE.resolve("aot-cache.bash"), home.resolve("aot-cache.bash"));
    Files.writeString(
        home.resolve("jvm.options"),
        Files.readString(Path.of("jvm.options"))
            + Files.readString(ENGINE.resolve("engine.options"))
            + "-cp '%s'".formatted(System.getProperty("java.class.path")));
    // The JVM checks for conflicting flags before it finds that this is no cache.
    Files.createFile(home.resolve("worker.aot"));
    ProcessBuilder worker = new ProcessBuilder("bash", entrypoint.toString());
    worker.environment().put(variable, flags);
    worker.environment().put("PATH", System.getProperty("java.home") + "/bin");

    Process process = worker.redirectErrorStream(true).start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("usage: ");
    assertThat(process.waitFor()).isEqualTo(2);
  }
}
