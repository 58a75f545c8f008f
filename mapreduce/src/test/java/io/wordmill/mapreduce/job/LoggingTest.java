package io.wordmill.mapreduce.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.hadoop.mapred.MapTask;
import org.apache.log4j.LogManager;
import org.apache.log4j.Logger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoggingTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPodLogsItsSplitButNoExceptionThatMapTaskIgnores(boolean withLibraries) {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream standardError = System.err;
    System.setErr(new PrintStream(log, true, UTF_8));
    Logger mapTask = LogManager.getLogger(MapTask.class);
    try {
      LogManager.resetConfiguration();
      Logging.setUpForPods(withLibraries);

      mapTask.info("Processing split: in:0+12");
      mapTask.info("Ignoring exception during close", new IOException("confidential"));
      LogManager.getLogger("org.apache.hadoop.io").info("a library speaks");
    } finally {
      System.setErr(standardError);
      LogManager.resetConfiguration();
      mapTask.setAdditivity(true);
    }

    assertThat(log.toString(UTF_8))
        .containsOnlyOnce("Processing split: in:0+12")
        .doesNotContain("confidential");
    assertThat(log.toString(UTF_8).contains("a library speaks")).isEqualTo(withLibraries);
  }
}
