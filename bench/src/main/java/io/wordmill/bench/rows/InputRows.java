package io.wordmill.bench.rows;

import static io.wordmill.bench.rows.Workbench.reading;

import io.wordmill.bench.corpus.Corpora;
import io.wordmill.bench.measure.Match;
import io.wordmill.bench.peer.DuckDbQueries;
import io.wordmill.bench.rows.Target.PeakOfPeer;
import io.wordmill.bench.rows.Target.Speed;
import java.nio.file.Path;
import java.util.List;

/** Words between whitespace, on every shape of input. */
final class InputRows {
  private static final List<Target> TWICE = List.of(new Speed(2, 3));

  static final List<Row> ALL =
      List.of(
          DuckDbRow.of(
              "prose",
              "1 GB of prose",
              List.of(new Speed(3.5, 5), new PeakOfPeer(1)),
              corpora -> corpora.prose(Corpora.GIGABYTE),
              DuckDbQueries::spaced),
          DuckDbRow.of(
              "linux",
              "The Linux source, 1.3 GB",
              List.of(new Speed(2.5, 3), new PeakOfPeer(1)),
              corpora -> corpora.linux(Corpora.ALL),
              DuckDbQueries::whitespace),
          DuckDbRow.of(
              "chinese",
              "Chinese text, 800 MB",
              TWICE,
              corpora -> corpora.chinese(800),
              DuckDbQueries::spaced),
          DuckDbRow.of(
              "urls",
              "URLs with long shared prefixes, 800 MB",
              TWICE,
              corpora -> corpora.urls(800),
              DuckDbQueries::wordPerLine),
          DuckDbRow.of(
              "different",
              "Words that are all different, 200 MB",
              TWICE,
              corpora -> corpora.differentWords(200),
              DuckDbQueries::spaced),
          DuckDbRow.of(
              "small-files",
              "100,000 files of 2 KB",
              TWICE,
              corpora -> corpora.smallFiles(100_000),
              DuckDbQueries::smallFiles),
          new Row(
              "start-up",
              "1 MB of prose",
              "DuckDB over JDBC",
              List.of(new Speed(1.5, 3)),
              bench -> {
                Path input = bench.corpora.prose(1);
                return new Match(
                    bench.wordmill(input),
                    bench.duckDb().overJdbc(DuckDbQueries.spaced(input)),
                    reading(input));
              }));

  private InputRows() {}
}
