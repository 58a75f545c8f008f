package io.wordmill.cli;

import io.wordmill.cli.terminal.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code wordmill} without a subcommand. */
@Command(
    name = "wordmill",
    description = "Counts words, on this machine or on Kubernetes.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nSee 'wordmill COMMAND --help' for a command's options.")
final class RootCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", description = "Show the version.")
  boolean version;

  RootCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (version) {
      terminal.print(List.of("wordmill " + Main.class.getPackage().getImplementationVersion()));
      return ExitCode.OK;
    }
    Subcommands.parserFor(terminal).usage(terminal.err(), Ansi.OFF);
    return ExitCode.USAGE;
  }
}
