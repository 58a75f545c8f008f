package io.wordmill.cli;

import io.wordmill.cli.terminal.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Prints the script that completes subcommands and flags. */
@Command(
    description = "Print shell completion for bash and zsh.",
    footer = "%nTo turn it on:%n  source <(wordmill completion)")
final class CompletionCommand implements Callable<Integer> {
  private final Terminal terminal;

  CompletionCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    terminal.print(List.of(AutoComplete.bash("wordmill", Subcommands.parserFor(terminal))));
    return ExitCode.OK;
  }
}
