package io.wordmill.cli.flags;

import java.io.IOException;

/** One thing that the command does. */
public interface Subcommand {
  Usage usage();

  /** Returns the exit code. What it throws is reported to the user. */
  int run(Arguments arguments) throws IOException, InterruptedException;
}
