package io.wordmill.bench.peer;

/**
 * {@code SparkMain SQL}, with Spark's settings as system properties. Three calls by reflection keep
 * Spark's 300 MB of jars out of the build.
 */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] arguments) throws Exception {
    Class<?> sessions = Class.forName("org.apache.spark.sql.SparkSession");
    Object builder = sessions.getMethod("builder").invoke(null);
    try (var session =
        (AutoCloseable) builder.getClass().getMethod("getOrCreate").invoke(builder)) {
      sessions.getMethod("sql", String.class).invoke(session, arguments[0]);
    }
    // The Kubernetes client leaves threads behind.
    System.exit(0);
  }
}
