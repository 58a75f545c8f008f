package io.wordmill.mapreduce.job;

import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.PropertyConfigurator;

/** Log4j, as {@code hadoop jar} has it: INFO and above on standard error, in Hadoop's format. */
public final class Logging {
  private Logging() {}

  /** Applies unless Log4j has found settings of the user's, through the thread's class loader. */
  public static void setUp() {
    if (!LogManager.getRootLogger().getAllAppenders().hasMoreElements()) {
      PropertyConfigurator.configure(Logging.class.getResource("log4j.properties"));
    }
  }

  /** On a cluster, what Hadoop says about each task goes to log files that few ever read. */
  public static void setUpForTasks() {
    setUp();
    LogManager.getLogger("org.apache.hadoop").setLevel(Level.WARN);
  }
}
