package io.wordmill.mapreduce.job;

import java.util.List;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.spi.Filter;
import org.apache.log4j.spi.LoggingEvent;

/** Log4j, as {@code hadoop jar} has it: INFO and above on standard error, in Hadoop's format. */
public final class Logging {
  private static final String FORMAT = "%d{ISO8601} %p %c{2}: %m%n";

  private Logging() {}

  /** Applies unless Log4j has found settings of the user's, through the thread's class loader. */
  public static void setUp() {
    if (!LogManager.getRootLogger().getAllAppenders().hasMoreElements()) {
      LogManager.getRootLogger().setLevel(Level.INFO);
      LogManager.getRootLogger().addAppender(newConsole());
      // These say on every run that there is no libhadoop, and the like.
      for (String name :
          List.of(
              "util.NativeCodeLoader", "security.SecurityUtil", "conf.Configuration.deprecation")) {
        LogManager.getLogger("org.apache.hadoop." + name).setLevel(Level.ERROR);
      }
    }
  }

  /** On a cluster, what Hadoop says about each task goes to log files that few ever read. */
  public static void setUpForTasks() {
    setUp();
    LogManager.getLogger("org.apache.hadoop").setLevel(Level.WARN);
  }

  /** A pod has a log to itself, so it says which split each map reads. */
  public static void setUpForPods(boolean withLibraries) {
    if (withLibraries) {
      setUp();
    } else {
      setUpForTasks();
    }
    logSplits();
  }

  /** MapTask's other lines at INFO include exceptions, whose messages may quote the input. */
  private static void logSplits() {
    ConsoleAppender console = newConsole();
    console.addFilter(
        new Filter() {
          @Override
          public int decide(LoggingEvent event) {
            return event.getLevel().isGreaterOrEqual(Level.WARN)
                    || event.getRenderedMessage().startsWith("Processing split")
                ? ACCEPT
                : DENY;
          }
        });
    Logger mapTask = LogManager.getLogger("org.apache.hadoop.mapred.MapTask");
    mapTask.setLevel(Level.INFO);
    mapTask.setAdditivity(false);
    mapTask.addAppender(console);
  }

  private static ConsoleAppender newConsole() {
    return new ConsoleAppender(new PatternLayout(FORMAT), ConsoleAppender.SYSTEM_ERR);
  }
}
