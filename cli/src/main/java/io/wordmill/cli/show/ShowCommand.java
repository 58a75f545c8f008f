package io.wordmill.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.cli.flags.Subcommand;
import io.wordmill.cli.flags.Usage;
import io.wordmill.cli.job.JobFlags;
import io.wordmill.cli.job.PropertyFlags;
import io.wordmill.cli.terminal.BarChart;
import io.wordmill.cli.terminal.CounterSummary;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.merge.TopHeap;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.output.PartFormat;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Locations;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.runtime.JobContexts;
import io.wordmill.runtime.RoutingStorage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/** Reads the part files of a finished job. */
public record ShowCommand(Terminal terminal) implements Subcommand {
  private static final int REPORTED_WORDS = 25;

  private static final Flag<Path> HTML =
      Flag.of("--html", "FILE", Path.class, "Write a self-contained report, in place of the list.");

  @Override
  public Usage usage() {
    return new Usage("List a finished output, or make a report of it.")
        .operand("OUTPUT", "A directory that Wordmill or Hadoop wrote, local or hdfs://.")
        .flags(JobFlags.of(Output.TOP), JobFlags.of(Output.FORMAT), HTML, PropertyFlags.DEFINE);
  }

  @Override
  public int run(Arguments given) throws IOException {
    String path = given.operands().getFirst();
    Integer top = given.get(JobFlags.of(Output.TOP));
    Path html = given.get(HTML);
    if (top != null && (top < 1 || top > Limits.TOP)) {
      throw new JobException(Reason.InvalidSpec, "--top must be from 1 to " + Limits.TOP);
    }
    FinishedOutput output =
        FinishedOutput.open(
            RoutingStorage.of(PropertyFlags.of(given), HadoopAccess.fromEnvironment()), path);
    Counters counters =
        html != null
            ? report(output, requireNonNullElse(top, REPORTED_WORDS), html)
            : list(output, top, given.find(JobFlags.of(Output.FORMAT)).orElse(Output.Format.Tsv));
    terminal.tell(path + ": " + CounterSummary.headline(counters));
    Summary summary = output.summary();
    CounterSummary.remarks(counters, summary == null ? null : summary.firstSkippedFile())
        .forEach(terminal::tell);
    if (html != null) {
      terminal.tell("Wrote the report to " + html);
    }
    return ExitCode.OK;
  }

  private Counters list(FinishedOutput output, @Nullable Integer top, Output.Format format)
      throws IOException {
    Listing listing =
        new Listing(
            PartFormat.uncompressed(format, false, JobContexts.columnar()).text(),
            terminal.words());
    Counters counters;
    if (top == null) {
      counters = output.read(listing);
    } else {
      TopHeap best = new TopHeap(top);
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

  private Counters report(FinishedOutput output, int top, Path file) throws IOException {
    String target = new LocalStorage().qualify(file.toString());
    if (Locations.isWithin(target, output.path())) {
      throw new JobException(
          Reason.InvalidSpec,
          "--html "
              + file
              + " is inside the output, which holds only its job's files: name a file beside it");
    }
    TopHeap best = new TopHeap(top);
    Spectrum spectrum = new Spectrum();
    Counters counters =
        output.read(
            word -> {
              offer(best, word);
              spectrum.add(word.count());
            });
    byte[] report =
        new HtmlReport(output.path(), counters, best.ranked(), spectrum).render().getBytes(UTF_8);
    if (ReportFile.isStandardOutput(file)) {
      terminal.out().write(report);
      return counters;
    }
    try {
      ReportFile.write(file, report);
    } catch (IOException e) {
      throw new IOException("cannot write the report: " + Failure.of(e).message(), e);
    }
    return counters;
  }

  private static void offer(TopHeap best, WordCount word) {
    best.offer(word.word(), word.word().length, word.count());
  }
}
