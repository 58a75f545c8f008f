package io.wordmill.spec.program;

import io.wordmill.spec.Assignment;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the operator tells every pod of a MapReduceJob, as JSON in {@link Assignment#VARIABLE}.
 *
 * @param workDirectory holds the job's directory, which is named by {@code jobId}
 * @param mapPods how many pods share the maps
 * @param driverIsGone nobody will read the tasks' reports, so a clean-up removes them too
 * @param allowsUserCode if the installation no longer does, a clean-up leaves out the job's abort
 */
public record ProgramAssignment(
    String workDirectory,
    String jobId,
    int mapPods,
    Map<String, String> hadoopProperties,
    @Nullable String hadoopUser,
    @Nullable String kerberosPrincipal,
    boolean driverIsGone,
    boolean allowsUserCode) {
  /** The argument of the worker image that comes before the stage. */
  public static final String ENTRY_POINT = "program";

  /** The variable with the options of a pod's JVM. */
  public static final String JAVA_OPTIONS = "WORDMILL_JAVA_OPTS";
}
