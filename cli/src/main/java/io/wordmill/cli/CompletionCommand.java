package io.wordmill.cli;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Subcommand;
import io.wordmill.cli.flags.Usage;
import io.wordmill.cli.terminal.Terminal;
import java.io.IOException;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.ExitCode;

/** Prints the script that completes subcommands and flags. */
record CompletionCommand(Terminal terminal) implements Subcommand {
  @Override
  public Usage usage() {
    return new Usage("Print shell completion for bash and zsh.")
        .footer("To turn it on:", "  source <(wordmill completion)");
  }

  @Override
  public int run(Arguments given) throws IOException {
    terminal.print(List.of(AutoComplete.bash("wordmill", Subcommands.parserFor(terminal))));
    return ExitCode.OK;
  }
}
