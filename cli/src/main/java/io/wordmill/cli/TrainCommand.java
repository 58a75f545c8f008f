package io.wordmill.cli;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.cli.flags.Subcommand;
import io.wordmill.cli.flags.Usage;
import io.wordmill.cli.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import picocli.CommandLine.ExitCode;

/** Runs typical commands in the current, empty directory, for the JVM to make an AOT cache from. */
record TrainCommand(Terminal terminal) implements Subcommand {
  private static final int WORDS = 500_000;
  private static final int VOCABULARY = 200_000;

  private static final Flag<Boolean> FULL =
      Flag.toggle("--full", "Also use job files, and the HDFS client.");

  private static final String JOB =
      """
      apiVersion: wordmill.io/v1alpha1
      kind: WordCountJob
      metadata: {name: training}
      spec: {input: {paths: [in]}, output: {path: out, overwrite: true}}
      """;

  @Override
  public Usage usage() {
    return new Usage("Exercise the command, for the build.").flags(FULL);
  }

  @Override
  public int run(Arguments given) throws IOException {
    Files.writeString(Files.createDirectory(Path.of("in")).resolve("text"), text());
    rehearse(0, ExitCode.OK, "count in -o out --partitions 2");
    rehearse(0, ExitCode.OK, "count in/* --memory 256Mi --tokenizer whitespace --threads 2");
    rehearse(0, ExitCode.OK, "count in -o out --overwrite --min-count 2 --quiet");
    rehearse(80, ExitCode.OK, "count in --top 10");
    rehearse(0, ExitCode.OK, "wordcount -Dmapreduce.job.reduces=1 in hadoop");
    if (given.has(FULL)) {
      Files.writeString(Path.of("job.yaml"), JOB);
      rehearse(0, ExitCode.OK, "count -f job.yaml");
      rehearse(80, ExitCode.OK, "show out --top 10");
      rehearse(0, ExitCode.OK, "submit -f job.yaml --top 10 --dry-run");
      rehearseHdfs();
    }
    return ExitCode.OK;
  }

  /** Most of the client's classes load before its first answer, so a port that refuses will do. */
  private void rehearseHdfs() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      String address = "127.0.0.1:" + deaf.getLocalPort();
      rehearse(
          0,
          ExitCode.SOFTWARE,
          "count hdfs://" + address + "/in -Dipc.client.connect.max.retries=0");
    }
  }

  private void rehearse(int columns, int expected, String command) throws IOException {
    Terminal unseen =
        new Terminal(OutputStream.nullOutputStream(), terminal.err(), columns, columns, true);
    if (Main.run(unseen, command.split(" ")) != expected) {
      throw new IOException("training did not end as expected: " + command);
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
