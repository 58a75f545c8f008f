package io.wordmill.cli.jar;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Subcommand;
import io.wordmill.cli.flags.Usage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.List;

/**
 * Help and completion only. When such a command is complete, the launcher starts the {@code
 * mapreduce} module instead, whose class path is the one that a user's program must see.
 */
public record ProgramCommand(String description, String synopsis, List<String> footer)
    implements Subcommand {
  public static final ProgramCommand JAR =
      new ProgramCommand(
          "Run a Hadoop MapReduce program, as `hadoop jar` does.",
          "wordmill jar [--cluster [OPTIONS]] JAR [MAIN] ARGS...",
          List.of(
              "Give MAIN unless the jar's manifest has a main class. ARGS are the program's own:",
              "  wordmill jar wc.jar WordCount -D mapreduce.job.reduces=2 in out",
              "Reads HADOOP_CONF_DIR and HADOOP_CLASSPATH. Scratch files go to TMPDIR.",
              "With --cluster, tasks run as pods. Its options are -n NAMESPACE, --context NAME,",
              "--kubeconfig FILE, and -f FILE: a MapReduceJob with settings for the pods."));

  public static final ProgramCommand CLASSPATH =
      new ProgramCommand(
          "Print the class path to compile a Hadoop program against.",
          "wordmill classpath",
          List.of("  javac -cp \"$(wordmill classpath)\" -d classes *.java"));

  @Override
  public Usage usage() {
    return new Usage(description).synopsis(synopsis).footer(footer.toArray(String[]::new));
  }

  @Override
  public int run(Arguments given) {
    throw new JobException(Reason.InvalidSpec, "usage: " + synopsis);
  }
}
