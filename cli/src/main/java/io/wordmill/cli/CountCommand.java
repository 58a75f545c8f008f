package io.wordmill.cli;

import io.wordmill.cli.job.JobFile;
import io.wordmill.cli.job.JobFlags;
import io.wordmill.cli.job.SizeConverter;
import io.wordmill.cli.terminal.Amounts;
import io.wordmill.cli.terminal.BarChart;
import io.wordmill.cli.terminal.CounterSummary;
import io.wordmill.cli.terminal.LiveLine;
import io.wordmill.cli.terminal.ProgressBar;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.engine.job.Engine;
import io.wordmill.engine.job.LocalJob;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Ranking;
import io.wordmill.engine.job.Resources;
import io.wordmill.hadoop.Engines;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.Compression;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a whole job in this process. */
@Command(
    description = "Count words on this machine.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "%nWithout -o, the counts go to standard output. Examples:",
      "  wordmill count books/ --tokenizer words --lowercase --top 10",
      "  wordmill count 'logs/*.gz' -o counts",
      "  wordmill count -f job.yaml"
    })
final class CountCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin JobFlags flags = new JobFlags();

  @Option(names = "--threads", paramLabel = "N", description = "The default is one for each core.")
  @Nullable Integer threads;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      description = "Keep the counts within this much, such as 512Mi, and the rest on disk.")
  @Nullable Long memory;

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress and no summary.")
  boolean quiet;

  CountCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    long start = System.nanoTime();
    flags.caution().ifPresent(caution -> terminal.tell("wordmill: " + caution));
    ProgressBar progress = new ProgressBar();
    Engine engine = engine(progress);
    Counters counters;
    try (LiveLine line = LiveLine.show(quiet ? terminal.unwatched() : terminal, progress::line)) {
      counters = count(new LocalJob(engine), engine.spec().output(), line);
    }
    if (!quiet) {
      summarize(counters, engine.spec().output(), Duration.ofNanos(System.nanoTime() - start));
    }
    return ExitCode.OK;
  }

  private Engine engine(Progress progress) throws IOException {
    Resources resources = Resources.fit(threads, memory);
    HadoopAccess access = HadoopAccess.fromEnvironment();
    if (flags.file().isEmpty()) {
      return Engines.create(flags.alone(), access, resources, progress);
    }
    WordCountJobSpec job = JobFile.read(flags.file().get()).spec();
    if (job.hadoop().configMap() != null && access.confDir() == null) {
      terminal.tell("wordmill: hadoop.configMap is not read here; HADOOP_CONF_DIR takes its place");
    }
    if (job.hadoop().user() != null) {
      access = new HadoopAccess(access.confDir(), job.hadoop().user(), null, null, true);
    }
    return Engines.create(flags.over(job.toCountSpec()), access, resources, progress);
  }

  private Counters count(LocalJob job, Output output, LiveLine line) throws IOException {
    if (output.path() != null) {
      return job.toDirectory();
    }
    if (terminal.isScreen() && output.compression() != Compression.None) {
      throw new JobException(
          Reason.InvalidSpec, "compressed counts are not for a terminal: redirect them, or use -o");
    }
    if (!terminal.isScreen() || output.top() == null || output.format() != Output.Format.Tsv) {
      return job.toStream(line.closedBy(terminal.words()));
    }
    Ranking ranking = job.top();
    line.close();
    BarChart.draw(terminal, ranking.words(), ranking.counters().get(Counter.WORDS));
    return ranking.counters();
  }

  private void summarize(Counters counters, Output output, Duration time) {
    terminal.tell("Counted " + CounterSummary.headline(counters) + " in " + Amounts.time(time));
    CounterSummary.remarks(counters).forEach(terminal::tell);
    if (output.path() != null) {
      terminal.tell(CounterSummary.written(counters, output.path()));
    }
  }
}
