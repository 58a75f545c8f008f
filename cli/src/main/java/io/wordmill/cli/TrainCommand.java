package io.wordmill.cli;

import io.wordmill.cli.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Runs typical commands in the current directory, for the JVM to make an AOT cache from. */
@Command(hidden = true)
final class TrainCommand implements Callable<Integer> {
  private static final int WORDS = 500_000;
  private static final int VOCABULARY = 200_000;

  private final Terminal pipe;
  private final Terminal screen;

  TrainCommand(Terminal terminal) {
    PrintStream err = terminal.err();
    pipe = new Terminal(OutputStream.nullOutputStream(), err, 0, 0, false);
    screen = new Terminal(OutputStream.nullOutputStream(), err, 80, 80, true);
  }

  @Override
  public Integer call() throws IOException {
    String directory = Files.createTempDirectory(Path.of(""), "training").toString();
    String input = Files.createDirectory(Path.of(directory, "in")).toString();
    Files.writeString(Path.of(input, "text"), text());
    String output = directory + "/out";
    run(pipe, "count", input, "-o", output, "--partitions", "2");
    run(pipe, "count", input + "/*", "-o", output, "--overwrite", "--memory", "256Mi");
    run(pipe, "count", input, "--tokenizer", "whitespace", "--threads", "2");
    run(screen, "count", input, "--top", "10");
    run(pipe, "wordcount", "-Dmapreduce.job.reduces=2", "-fs", "local", input, output + "2");
    return ExitCode.OK;
  }

  private static void run(Terminal terminal, String... arguments) throws IOException {
    if (Main.run(terminal, arguments) != ExitCode.OK) {
      throw new IOException("training failed at: " + String.join(" ", arguments));
    }
  }

  /** Follows Zipf's law, with some long and some accented words, as the JVM keeps profiles too. */
  private static String text() {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int i = 1; i <= WORDS; i++) {
      int rank = (int) Math.pow(VOCABULARY, random.nextDouble());
      text.append(Integer.toString(rank, 36).repeat(1 + rank % 3 + (rank % 31 == 0 ? 5 : 0)));
      text.append(rank % 97 == 0 ? "é" : "").append(i % 11 == 0 ? '\n' : ' ');
    }
    return text.toString();
  }
}
