package io.wordmill.mapreduce.driver;

import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.hdfs.Login;
import io.wordmill.mapreduce.files.LocalFiles;
import io.wordmill.mapreduce.job.Logging;
import io.wordmill.mapreduce.schedule.LocalCluster;
import io.wordmill.mapreduce.submit.Provider;
import io.wordmill.spec.JobException;
import java.io.IOException;
import java.util.List;

/** {@code wordmill jar JAR [MAIN] ARGS...}. Once the program starts, the process is its own. */
public final class DriverMain {
  private static final int MISTAKE = 2;

  private DriverMain() {}

  public static void main(String[] arguments) throws Throwable {
    UserProgram program;
    try {
      program = prepare(List.of(arguments));
    } catch (JobException | IOException e) {
      System.err.println("wordmill: " + e.getMessage());
      System.exit(e instanceof JobException ? MISTAKE : 1);
      return;
    }
    program.run();
  }

  static UserProgram prepare(List<String> line) throws IOException {
    // First, so that the task JVM starts alongside the rest.
    LocalCluster cluster = LocalCluster.get();
    UserProgram program =
        UserProgram.load(
            line,
            System.getenv().getOrDefault("HADOOP_CLASSPATH", ""),
            cluster.scratch().newPath("program"));
    Thread.currentThread().setContextClassLoader(program.loader());
    Logging.setUp();
    LocalFiles.install();
    Login.prepareForProgram(HadoopAccess.fromEnvironment());
    Provider.takeEveryJob();
    return program;
  }
}
