package io.wordmill.cli;

import io.wordmill.cli.cluster.StatusCommand;
import io.wordmill.cli.cluster.SubmitCommand;
import io.wordmill.cli.show.ShowCommand;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.cli.wordcount.WordCountCommand;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Every subcommand. Only the one in use is loaded, since picocli reads each by reflection. */
enum Subcommands {
  COUNT("count"),
  WORDCOUNT("wordcount"),
  SHOW("show"),
  SUBMIT("submit"),
  STATUS("status"),
  COMPLETION("completion"),
  TRAIN("train");

  private final String word;

  Subcommands(String word) {
    this.word = word;
  }

  private Callable<Integer> create(Terminal terminal) {
    return switch (this) {
      case COUNT -> new CountCommand(terminal);
      case WORDCOUNT -> new WordCountCommand(terminal);
      case SHOW -> new ShowCommand(terminal);
      case SUBMIT -> new SubmitCommand(terminal);
      case STATUS -> new StatusCommand(terminal);
      case COMPLETION -> new CompletionCommand(terminal);
      case TRAIN -> new TrainCommand(terminal);
    };
  }

  /** A parser that knows the subcommand which the arguments start with, or else all of them. */
  static CommandLine parserFor(Terminal terminal, String... arguments) {
    Subcommands[] needed = values();
    for (Subcommands subcommand : values()) {
      if (arguments.length > 0 && subcommand.word.equals(arguments[0])) {
        needed = new Subcommands[] {subcommand};
      }
    }
    CommandLine parser = new CommandLine(new RootCommand(terminal));
    for (Subcommands subcommand : needed) {
      parser.addSubcommand(subcommand.word, subcommand.create(terminal));
    }
    return parser
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpLongOptionsMaxWidth(24);
  }
}
