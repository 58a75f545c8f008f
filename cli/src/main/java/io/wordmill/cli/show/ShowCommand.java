package io.wordmill.cli.show;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.cli.job.PropertyFlags;
import io.wordmill.cli.terminal.BarChart;
import io.wordmill.cli.terminal.CounterSummary;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.engine.format.RecordFormat;
import io.wordmill.engine.merge.TopWords;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.hadoop.Engines;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the part files of a finished job. */
@Command(
    description = "List a finished output, or make a report of it.",
    sortOptions = false,
    sortSynopsis = false)
public final class ShowCommand implements Callable<Integer> {
  private static final int REPORTED_WORDS = 25;

  private final Terminal terminal;

  @Parameters(
      paramLabel = "OUTPUT",
      description = "A directory that Wordmill or Hadoop wrote, local or hdfs://.")
  String path = "";

  @Option(names = "--top", paramLabel = "N", description = "Only the N most frequent words.")
  @Nullable Integer top;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "List as tsv (the default), csv or jsonl, whatever is stored.")
  Output.Format format = Output.Format.Tsv;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a self-contained report, in place of the list.")
  @Nullable Path html;

  @Mixin PropertyFlags properties = new PropertyFlags();

  public ShowCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (top != null && (top < 1 || top > Limits.TOP)) {
      throw new JobException(Reason.InvalidSpec, "--top must be from 1 to " + Limits.TOP);
    }
    FinishedOutput output =
        FinishedOutput.open(
            Engines.storage(properties.values(), HadoopAccess.fromEnvironment()), path);
    Counters counters = html != null ? report(output, html) : list(output);
    terminal.tell(path + ": " + CounterSummary.headline(counters));
    CounterSummary.remarks(counters).forEach(terminal::tell);
    return ExitCode.OK;
  }

  private Counters list(FinishedOutput output) throws IOException {
    Listing listing = new Listing(RecordFormat.of(format, null), terminal.words());
    Counters counters;
    if (top == null) {
      counters = output.read(listing);
    } else {
      TopWords best = new TopWords(top);
      counters = output.read(word -> offer(best, word));
      if (terminal.isScreen() && format == Output.Format.Tsv) {
        BarChart.draw(terminal, best.ranked(), counters.get(Counter.WORDS));
      } else {
        for (WordCount word : best.ranked()) {
          listing.accept(word);
        }
      }
    }
    listing.flush();
    return counters;
  }

  private Counters report(FinishedOutput output, Path file) throws IOException {
    TopWords best = new TopWords(requireNonNullElse(top, REPORTED_WORDS));
    Spectrum spectrum = new Spectrum();
    Counters counters =
        output.read(
            word -> {
              offer(best, word);
              spectrum.add(word.count());
            });
    Files.writeString(file, new HtmlReport(path, counters, best.ranked(), spectrum).render());
    return counters;
  }

  private static void offer(TopWords best, WordCount word) {
    best.offer(word.word(), word.word().length, word.count());
  }
}
