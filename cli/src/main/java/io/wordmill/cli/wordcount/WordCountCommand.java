package io.wordmill.cli.wordcount;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.cli.job.PropertyFlags;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.engine.job.LocalJob;
import io.wordmill.engine.job.Resources;
import io.wordmill.hadoop.Engines;
import io.wordmill.hadoop.GenericOptions;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.config.JobProperties;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Stands in for {@code hadoop jar hadoop-mapreduce-examples.jar wordcount}. */
@Command(
    description = "Count words with the command line of Hadoop's WordCount.",
    customSynopsis = "wordmill wordcount [-D KEY=VALUE] [-conf FILE] [-fs URI] IN... OUT",
    sortOptions = false,
    footer = "%nPaths without a scheme are on the default file system of HADOOP_CONF_DIR.")
public final class WordCountCommand implements Callable<Integer> {
  /** Hadoop's driver exits with -1 when a job is refused before it starts. */
  private static final int NOT_SUBMITTED = 255;

  private final Terminal terminal;

  @Parameters(
      paramLabel = "IN... OUT",
      hideParamSyntax = true,
      description = "The inputs, then the directory to create.")
  List<String> paths = new ArrayList<>();

  @Mixin PropertyFlags defines = new PropertyFlags();

  @Option(
      names = {"-conf", "--conf"},
      paramLabel = "FILE",
      description = "Add a Hadoop configuration file.")
  List<Path> confFiles = new ArrayList<>();

  @Option(
      names = {"-fs", "--fs"},
      paramLabel = "URI",
      description = "Set the default file system.")
  @Nullable String fileSystem;

  /** They say where a job runs and what is shipped with it, and WordCount needs nothing shipped. */
  @Option(
      names = {"-jt", "-files", "-libjars", "-archives"},
      hidden = true)
  List<String> withoutEffect = new ArrayList<>();

  @Option(names = "--encoding", paramLabel = "CHARSET", description = "As for count.")
  String encoding = Input.DEFAULT_ENCODING;

  @Option(names = "--on-malformed", paramLabel = "ACTION", description = "As for count.")
  Input.OnMalformed onMalformed = Input.OnMalformed.Fail;

  @Option(names = "--overwrite", description = "As for count.")
  boolean overwrite;

  public WordCountCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (paths.size() < 2) {
      terminal.tell("Usage: wordcount <in> [<in>...] <out>");
      return ExitCode.USAGE;
    }
    HadoopAccess access = HadoopAccess.fromEnvironment();
    CountSpec spec = spec(new GenericOptions(access, confFiles, fileSystem, defines.values()));
    JobLog log = new JobLog(terminal.err()::println);
    try {
      log.succeeded(
          new LocalJob(Engines.countingLines(spec, access, Resources.fit(null, null), log))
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

  private CountSpec spec(GenericOptions options) throws IOException {
    List<String> inputs = new ArrayList<>();
    for (String path : paths) {
      inputs.add(options.locate(path));
    }
    String output = inputs.removeLast();
    return new CountSpec(
        new Input(inputs, encoding, onMalformed, null, null),
        Tokenizer.WHITESPACE,
        new Output(output, overwrite, 1L, null, Output.Format.Tsv, Compression.None, null),
        null,
        requireNonNullElse(JobProperties.reducers(options.properties()), 1),
        options.properties());
  }
}
