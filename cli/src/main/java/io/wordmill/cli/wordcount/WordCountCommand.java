package io.wordmill.cli.wordcount;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.cli.flags.Subcommand;
import io.wordmill.cli.flags.Usage;
import io.wordmill.cli.job.JobFlags;
import io.wordmill.cli.job.PropertyFlags;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.hadoop.GenericOptions;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.config.JobProperties;
import io.wordmill.runtime.JobContexts;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Sizing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ExitCode;

/** Stands in for {@code hadoop jar hadoop-mapreduce-examples.jar wordcount}. */
public record WordCountCommand(Terminal terminal) implements Subcommand {
  /** Hadoop's driver exits with -1 when a job is refused before it starts. */
  private static final int NOT_SUBMITTED = 255;

  private static final Flag<Path> CONF =
      Flag.repeated("-conf --conf", "FILE", Path.class, "Add a Hadoop configuration file.");
  private static final Flag<String> FILE_SYSTEM =
      Flag.text("-fs --fs", "URI", "Set the default file system.");

  /** They say where a job runs and what is shipped with it, and WordCount needs nothing shipped. */
  private static final Flag<String> WITHOUT_EFFECT =
      Flag.text("-jt -files -libjars -archives", "VALUE", "");

  @Override
  public Usage usage() {
    return new Usage("Count words with the command line of Hadoop's WordCount.")
        .synopsis("wordmill wordcount [-D KEY=VALUE] [-conf FILE] [-fs URI] IN... OUT")
        .operands("PATH", "The inputs, then the directory to create.")
        .flags(PropertyFlags.DEFINE, CONF, FILE_SYSTEM, WITHOUT_EFFECT)
        .flags(
            JobFlags.of(Input.ENCODING),
            JobFlags.of(Input.ON_MALFORMED),
            JobFlags.of(Output.OVERWRITE))
        .footer("Paths without a scheme are on the default file system of HADOOP_CONF_DIR.");
  }

  @Override
  public int run(Arguments given) throws IOException {
    if (given.operands().size() < 2) {
      terminal.tell("Usage: wordcount <in> [<in>...] <out>");
      return ExitCode.USAGE;
    }
    HadoopAccess access = HadoopAccess.fromEnvironment();
    CountSpec spec =
        spec(
            given,
            new GenericOptions(
                access, given.all(CONF), given.get(FILE_SYSTEM), PropertyFlags.of(given)));
    JobLog log = new JobLog(terminal.err()::println);
    try {
      log.succeeded(
          new LocalJob(
                  JobContexts.asHadoop(spec, access, Resources.fit(null, null), log),
                  warning -> terminal.tell("wordmill: " + warning))
              .toDirectory());
      return ExitCode.OK;
    } catch (JobException e) {
      if (e.reason() != Reason.InputNotFound && e.reason() != Reason.OutputExists) {
        throw e;
      }
      terminal.tell("wordmill: " + e.getMessage());
      return NOT_SUBMITTED;
    }
  }

  private static CountSpec spec(Arguments given, GenericOptions options) throws IOException {
    List<String> inputs = new ArrayList<>();
    for (String path : given.operands()) {
      inputs.add(options.locate(path));
    }
    String output = inputs.removeLast();
    return CountSpec.of(inputs, output)
        .with(Input.ENCODING, given.get(JobFlags.of(Input.ENCODING)))
        .with(Input.ON_MALFORMED, given.get(JobFlags.of(Input.ON_MALFORMED)))
        .with(Output.OVERWRITE, given.get(JobFlags.of(Output.OVERWRITE)))
        .with(
            Sizing.PARTITIONS, requireNonNullElse(JobProperties.reducers(options.properties()), 1))
        .withHadoopProperties(options.properties());
  }
}
