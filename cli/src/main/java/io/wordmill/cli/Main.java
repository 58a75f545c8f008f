package io.wordmill.cli;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Suggestions;
import io.wordmill.cli.job.JobFlags;
import io.wordmill.cli.terminal.ProcessStreams;
import io.wordmill.cli.terminal.StandardOutput;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one subcommand, and turns every way that it can end into a message and an exit code. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    int code = run(ProcessStreams.claim(), arguments);
    // System.exit searches every jar for a logger, so it is called only when a return would not do.
    if (code != ExitCode.OK || Thread.activeCount() > 1) {
      System.exit(code);
    }
  }

  /** Returns 0 when done, 1 for a failure and 2 for a mistake in the arguments. */
  public static int run(Terminal terminal, String... arguments) {
    if (arguments.length > 0 && arguments[0].equals("help")) {
      return arguments.length == 1
          ? run(terminal, "--help")
          : run(terminal, arguments[1], "--help");
    }
    try {
      ParseResult parsed = Subcommands.parserFor(terminal, arguments).parseArgs(arguments);
      CommandLine command = parsed.asCommandLineList().getLast();
      if (command.isUsageHelpRequested()) {
        Ansi ansi = terminal.isScreen() && terminal.hasColor() ? Ansi.ON : Ansi.OFF;
        terminal.print(List.of(command.setSeparator(" ").getUsageMessage(ansi).stripTrailing()));
        return ExitCode.OK;
      }
      Arguments given = new Arguments(command.getCommandSpec());
      if (parsed.hasSubcommand()) {
        return Subcommands.named(command.getCommandName(), terminal).run(given);
      }
      if (given.has(Subcommands.VERSION)) {
        terminal.print(List.of("wordmill " + Main.class.getPackage().getImplementationVersion()));
        return ExitCode.OK;
      }
      command.usage(terminal.err(), Ansi.OFF);
      return ExitCode.USAGE;
    } catch (ParameterException mistake) {
      return explain(terminal, mistake);
    } catch (Throwable error) {
      return report(terminal, error, List.of(arguments));
    }
  }

  private static int explain(Terminal terminal, ParameterException mistake) {
    String problem =
        mistake instanceof UnmatchedArgumentException stray && !stray.isUnknownOption()
            ? "unexpected argument '" + stray.getUnmatched().getFirst() + "'"
            : mistake.getMessage();
    terminal.tell("wordmill: " + problem);
    if (mistake instanceof UnmatchedArgumentException unknown) {
      Suggestions.closest(
              unknown.getCommandLine().getCommandSpec(), unknown.getUnmatched().getFirst())
          .ifPresent(name -> terminal.tell("Did you mean " + name + "?"));
    }
    terminal.tell(
        "See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static int report(Terminal terminal, Throwable error, List<String> arguments) {
    Throwable cause = error instanceof UncheckedIOException wrapper ? wrapper.getCause() : error;
    if (cause instanceof StandardOutput.ReaderGone) {
      return ExitCode.OK;
    }
    if (isStopping()) {
      // After Ctrl-C the work directory is removed under the job, which is no news to the user.
      return ExitCode.SOFTWARE;
    }
    Failure failure = Failure.of(error);
    boolean hasJobFile = arguments.stream().anyMatch(each -> each.matches("-f.*|--filename.*"));
    terminal.tell("wordmill: " + JobFlags.inFlags(failure.message(), hasJobFile));
    if (cause instanceof JobException known && !known.quotation().isEmpty()) {
      terminal.tell(known.quotation());
    }
    if (Boolean.getBoolean("wordmill.debug")) {
      error.printStackTrace(terminal.err());
    }
    return failure.reason() == Reason.InvalidSpec ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  private static boolean isStopping() {
    try {
      return Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
    } catch (IllegalStateException _) {
      return true;
    }
  }
}
