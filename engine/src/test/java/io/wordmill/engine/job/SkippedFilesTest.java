package io.wordmill.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkippedFilesTest {
  private Site site;
  private String first;

  @BeforeEach
  void writeHiddenFiles(@TempDir Path parent) throws IOException {
    site = new Site(parent, "a");
    site.partitions = 2;
    first = Files.writeString(site.input.resolve("_a"), "x").toString();
    Files.writeString(site.input.resolve("_b"), "x");
  }

  @Test
  void theCommandStoresThemInTheSummary() throws IOException {
    site.local().toDirectory();

    assertSummaryHasThem();
  }

  @Test
  void thePlannerAndTheCommitReportThem() throws IOException {
    for (TaskReport report : List.of(site.tasks().plan(), site.runAll())) {
      assertThat(report.counters().get(Counter.SKIPPED_FILES)).isEqualTo(2);
      assertThat(report.firstSkippedFile()).isEqualTo(first);
    }
    assertSummaryHasThem();
  }

  private void assertSummaryHasThem() throws IOException {
    Summary summary = Summary.read(new LocalStorage(), site.output.toString()).orElseThrow();
    assertThat(summary.counters().get(Counter.SKIPPED_FILES)).isEqualTo(2);
    assertThat(summary.firstSkippedFile()).isEqualTo(first);
  }
}
