package io.wordmill.bench.rows;

import io.wordmill.bench.corpus.Corpus;
import io.wordmill.bench.measure.Match;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The usual row: Wordmill with some flags and DuckDB with a query, on the same input. */
final class DuckDbRow {
  private DuckDbRow() {}

  static Row of(
      String name,
      String work,
      List<Target> targets,
      Corpus corpus,
      Function<Path, String> query,
      String... flags) {
    return new Row(
        name,
        work,
        "DuckDB",
        targets,
        bench -> {
          Path input = corpus.in(bench.corpora);
          return new Match(
              bench.wordmill(input, List.of(flags)),
              bench.duckDb().running(query.apply(input)),
              Workbench.reading(input));
        });
  }
}
