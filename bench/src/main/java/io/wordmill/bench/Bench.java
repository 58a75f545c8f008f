package io.wordmill.bench;

import io.wordmill.bench.corpus.Cache;
import io.wordmill.bench.measure.Match;
import io.wordmill.bench.measure.Match.Runs;
import io.wordmill.bench.measure.Sample;
import io.wordmill.bench.report.Page;
import io.wordmill.bench.report.Results;
import io.wordmill.bench.report.Table;
import io.wordmill.bench.rows.Group;
import io.wordmill.bench.rows.Row;
import io.wordmill.bench.rows.Target.Verdict;
import io.wordmill.bench.rows.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The harness's command line. It runs in the project's root. */
@Command(
    name = "bench/run",
    subcommands = {Reference.class, PlanSimulation.class},
    description = {
      "Times Wordmill beside its peers. Exits with 1 if a row fails or misses its target.",
      "Inputs are kept in WORDMILL_BENCH_CACHE, by default ~/.cache/wordmill-bench."
    })
public final class Bench implements Callable<Integer> {
  private static final Path RESULTS = Path.of("bench/results.jsonl");
  private static final Path ROOT = Path.of("");

  @Parameters(paramLabel = "ROW", description = "Rows or groups. Default: all but the cluster's.")
  List<String> names =
      List.of(
          "inputs",
          "tokenizers",
          "regex",
          "records",
          "codecs",
          "limits",
          "hdfs",
          "stores",
          "records-hdfs",
          "records-store",
          "programs");

  @Option(names = "--runs", description = "Of each contender. 0 only makes the inputs. Default: 3.")
  int rounds = Table.USUAL_RUNS;

  @Option(names = "--scale", description = "Multiplies the size of every input, for a quick try.")
  double scale = 1;

  @Option(
      names = "--record",
      description = "Keep the results, and redraw the pages that show them.")
  boolean record;

  @Option(names = "--redraw", description = "Only redraw those pages, from the results kept.")
  boolean redraw;

  @Option(names = "--list", description = "Only list the rows.")
  boolean list;

  @Option(names = "--host", description = "Where HDFS and Spark listen. Default: 127.0.0.1.")
  String host = "127.0.0.1";

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  public static void main(String[] arguments) {
    CommandLine command = new CommandLine(new Bench());
    command.setExecutionExceptionHandler(
        (failure, _, _) -> {
          System.err.println("bench: " + failure.getMessage());
          return 1;
        });
    System.exit(command.execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (list) {
      Group.ALL.forEach(Bench::print);
      return 0;
    }
    if (redraw) {
      Page.redraw(ROOT, Results.read(RESULTS));
      return 0;
    }
    if (record && scale != 1) {
      throw new IllegalArgumentException("only runs at full scale are recorded");
    }
    List<Row> rows = Group.select(names);
    List<String> failed = new ArrayList<>();
    try (Workbench bench = new Workbench(Cache.fromEnvironment(), scale, host)) {
      for (Row row : rows) {
        if (!passes(row, bench)) {
          failed.add(row.name());
        }
      }
    }
    if (!failed.isEmpty()) {
      System.out.println("Failed or missed: " + String.join(" ", failed));
    }
    return failed.isEmpty() ? 0 : 1;
  }

  /** A row that fails costs no other row its turn, and keeps no older result. */
  private boolean passes(Row row, Workbench bench) throws IOException {
    long start = System.nanoTime();
    Runs runs;
    try {
      Match match = row.setUp().on(bench);
      if (rounds < 1) {
        return true;
      }
      runs = match.play(rounds);
    } catch (IOException | RuntimeException e) {
      System.out.printf("%-16s FAILED: %s%n", row.name(), e);
      keep(Results.read(RESULTS).without(row.name()));
      return false;
    }
    System.out.printf("%s [%.0f s]%n", Table.line(row, runs), Sample.since(start).seconds());
    if (!runs.wordmill().getFirst().phases().isEmpty()) {
      System.out.print(Table.phases(runs));
    }
    keep(Results.read(RESULTS).with(row.name(), runs));
    return row.judge(runs) != Verdict.MISSED;
  }

  private void keep(Results results) throws IOException {
    if (record) {
      results.write(RESULTS);
      Page.redraw(ROOT, results);
    }
  }

  private static void print(Group group) {
    System.out.println(group.name());
    group.rows().forEach(row -> System.out.printf("  %-16s %s%n", row.name(), row.work()));
  }
}
