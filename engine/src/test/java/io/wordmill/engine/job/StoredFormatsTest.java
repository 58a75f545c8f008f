package io.wordmill.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.job.cluster.PlanFile;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each version's files are of one run, stopped after its first reducer. Never rewrite them. */
class StoredFormatsTest {
  @ParameterizedTest
  @ValueSource(strings = "1")
  void aRunOfAnEarlierVersionFinishesAndItsOutputOpens(String version, @TempDir Path parent)
      throws IOException {
    Path stored = Path.of("src/test/resources/stored", version);
    Site site = new Site(parent);
    try (Stream<Path> files = Files.walk(stored.resolve("work"))) {
      for (Path file : files.toList()) {
        Files.copy(file, site.work().resolve(stored.resolve("work").relativize(file)));
      }
    }
    List<FileRange> ranges =
        new PlanFile(new LocalStorage(), stored.resolve("work/plan").toString()).ranges(1);

    TaskReport report = site.tasks().reduce(1);

    assertThat(ranges)
        .map(range -> range.file().path() + " " + range.start() + "-" + range.end())
        .containsExactly("/corpus/1.txt 0-8");
    assertThat(site.parts())
        .isEqualTo(NaiveCounter.parts(NaiveCounter.count(List.of("a b c a b d a e")), 2));
    assertThat(report.counters().get(Counter.SPILLS_REMADE)).isZero();
    Summary summary =
        Summary.read(new LocalStorage(), stored.resolve("out").toString()).orElseThrow();
    assertThat(summary.counters()).isEqualTo(report.counters());
    assertThat(summary.run()).isEqualTo(Site.RUN);
  }
}
