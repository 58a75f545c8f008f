package io.wordmill.bench.rows;

import io.wordmill.bench.corpus.Corpora;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Match;
import io.wordmill.bench.measure.SeveralJvms;
import io.wordmill.bench.measure.Shell;
import io.wordmill.bench.peer.Hadoop;
import io.wordmill.bench.rows.Target.PeakOfPeer;
import io.wordmill.bench.rows.Target.Speed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Unmodified Hadoop programs on {@code wordmill jar}, with the splits and reducers that the peer
 * has.
 */
final class ProgramRows {
  private static final String PEER = "LocalJobRunner";
  private static final String INVERTED_INDEX = "io.wordmill.examples.InvertedIndex";
  private static final String TERASORT = "org.apache.hadoop.examples.terasort.TeraSort";
  private static final long TERASORT_ROWS = 10_000_000;
  private static final int TERASORT_ROW_BYTES = 100;

  private static final List<String> FOR_LITTLE_INPUT =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-Dmapreduce.task.io.sort.mb=8",
          "-Dmapreduce.client.progressmonitor.pollinterval=10");

  static final List<Row> ALL =
      List.of(
          new Row(
              "jar-wordcount",
              "WordCount, 1 GB of prose",
              PEER,
              atLeast(2.5, 4),
              bench -> wordCount(bench, Corpora.GIGABYTE, List.of())),
          new Row(
              "jar-index",
              "An inverted index with no combiner, 500 MB of prose",
              PEER,
              atLeast(2, 3),
              ProgramRows::invertedIndex),
          new Row("jar-terasort", "TeraSort, 1 GB", PEER, atLeast(1.4, 2), ProgramRows::teraSort),
          new Row(
              "jar-start-up",
              "WordCount, 1 MB of prose",
              PEER,
              atLeast(2, 3),
              bench -> wordCount(bench, 1, FOR_LITTLE_INPUT)));

  private ProgramRows() {}

  private static List<Target> atLeast(double floor, double goal) {
    return List.of(new Speed(floor, goal), new PeakOfPeer(1));
  }

  private static Match wordCount(Workbench bench, int megabytes, List<String> tuning)
      throws IOException {
    Path input = bench.corpora.prose(megabytes);
    Hadoop hadoop = hadoop(bench);
    return new Match(
        wordmill(bench, hadoop.ownExamples(), "wordcount", input, Files.size(input)),
        hadoop.running(Hadoop.WORD_COUNT, input.toString(), Files.size(input), tuning),
        Workbench.reading(input));
  }

  private static Match invertedIndex(Workbench bench) throws IOException {
    Path input = bench.corpora.prose(500);
    return new Match(
        wordmill(bench, Hadoop.EXAMPLES, INVERTED_INDEX, input, Files.size(input)),
        hadoop(bench).running(INVERTED_INDEX, input.toString(), Files.size(input)),
        Workbench.reading(input));
  }

  private static Match teraSort(Workbench bench) throws IOException {
    Hadoop hadoop = hadoop(bench);
    Path jar = hadoop.ownExamples();
    long rows = Math.round(TERASORT_ROWS * bench.corpora.scale());
    Path input =
        bench.cache.get(
            "teragen-" + rows,
            path -> Shell.run(Shell.command("./wordmill", "jar", jar, "teragen", rows, path)));
    return new Match(
        wordmill(bench, jar, "terasort", input, rows * TERASORT_ROW_BYTES),
        hadoop.running(TERASORT, input.toString(), rows * TERASORT_ROW_BYTES),
        Workbench.reading(input));
  }

  private static Hadoop hadoop(Workbench bench) {
    return new Hadoop(bench.cache, bench.output, Hadoop.CORES);
  }

  private static Contender wordmill(
      Workbench bench, Path jar, String program, Path input, long inputBytes) throws IOException {
    // The command builds itself and its AOT cache on first use, which must not be timed.
    Shell.run(Shell.command("./wordmill", "jar", "--help"));
    List<String> command =
        Shell.command(
            "./wordmill",
            "jar",
            jar,
            program,
            hadoop(bench).tasks(inputBytes),
            input,
            bench.output.directory());
    return new Contender(new SeveralJvms(command), bench.output);
  }
}
