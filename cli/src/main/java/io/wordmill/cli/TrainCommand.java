package io.wordmill.cli;

import io.wordmill.cli.build.Training;
import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.cli.flags.Subcommand;
import io.wordmill.cli.flags.Usage;
import io.wordmill.cli.terminal.Terminal;
import java.io.IOException;
import picocli.CommandLine.ExitCode;

/** Runs {@link Training} as a hidden subcommand. */
record TrainCommand(Terminal terminal) implements Subcommand {
  private static final Flag<Boolean> FULL =
      Flag.toggle("--full", "Also use job files, and the HDFS client.");

  @Override
  public Usage usage() {
    return new Usage("Exercise the command, for the build.").flags(FULL);
  }

  @Override
  public int run(Arguments given) throws IOException {
    new Training(terminal).run(given.has(FULL));
    return ExitCode.OK;
  }
}
