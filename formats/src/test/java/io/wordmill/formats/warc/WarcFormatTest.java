package io.wordmill.formats.warc;

import static io.wordmill.formats.Jobs.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.formats.Jobs;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarcFormatTest {
  private static final Jobs WARC = new Jobs(WarcFormat::create);
  private static final String FIRST = record("conversion", "a", "red fox");
  private static final String SECOND = record("conversion", "b", "red");

  @TempDir Path directory;

  @Test
  void theBodiesOfConversionRecordsGiveTheNaiveCounts() throws IOException {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      StringBuilder text = new StringBuilder(record("warcinfo", "", "software: none"));
      Map<String, Long> expected = new TreeMap<>();
      for (int i = seed == 0 ? 5000 : random.nextInt(20); i > 0; i--) {
        String host = "h" + random.nextInt(3);
        String body = Jobs.randomText(random, 30, "a", "é", " ", "\r\n\r\n", "WARC/1.0\r\n");
        text.append(record("conversion", host, body));
        Jobs.expect(expected, host, body);
      }
      Path file =
          Jobs.write(
              directory.resolve(seed % 2 == 0 ? "a.wet" : "a.wet.gz"),
              text.toString().getBytes(UTF_8));

      assertThat(WARC.counts(column(file, null).with(Input.GROUP_BY, "warc-target-uri~//(\\w+)")))
          .isEqualTo(expected);
    }
  }

  @Test
  void aHeaderCanBeTheText() throws IOException {
    assertThat(WARC.counts(spec(FIRST + SECOND).with(Input.COLUMN, "WARC-Target-URI")))
        .isEqualTo(Map.of("http://a.example/", 1L, "http://b.example/", 1L));
  }

  @Test
  void aFileThatIsCutAnywhereInARecordFails() throws IOException {
    for (int kept = 1; kept < SECOND.length() - "\r\n\r\n".length(); kept++) {
      assertThat(WARC.failure(spec(FIRST + SECOND.substring(0, kept))))
          .as("kept " + kept)
          .hasMessageContainingAll("record 2 of", "a.wet", "cut short");
    }
  }

  @Test
  void aWrongLengthFails() throws IOException {
    assertThat(WARC.failure(spec(FIRST.replace("Length: 7", "Length: 3") + SECOND)))
        .hasMessageContaining("record 1 of");
  }

  @Test
  void aCrawlWithoutTextIsRefused() throws IOException {
    assertThat(WARC.failure(spec(record("response", "a", "<html>")))).hasMessageContaining("WET");
  }

  @Test
  void headersAndBodiesHaveLimits() throws IOException {
    assertThat(WARC.failure(spec(record("conversion", "a".repeat(2 << 20), ""))))
        .hasMessageContaining("headers past the limit");
    assertThat(WARC.failure(spec(FIRST.replace("Length: 7", "Length: 99999999999"))))
        .hasMessageContaining("a body past the limit");
  }

  @Test
  void damageNeverGivesAnUnexplainedFailure() throws IOException {
    int refused = 0;
    for (int seed = 0; seed < 200; seed++) {
      byte[] bytes = Jobs.mutated((FIRST + SECOND).getBytes(UTF_8), new Random(seed));
      try {
        WARC.run(column(Jobs.write(directory.resolve("a.wet"), bytes), null));
      } catch (JobException e) {
        assertThat(e).hasMessageContaining("a.wet");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(50);
  }

  private CountSpec spec(String text) throws IOException {
    return column(Jobs.write(directory.resolve("a.wet"), text.getBytes(UTF_8)), null);
  }

  private static String record(String type, String host, String body) {
    return "WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: http://%s.example/\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"
        .formatted(type, host, body.getBytes(UTF_8).length, body);
  }
}
