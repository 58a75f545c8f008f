package io.wordmill.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What the operator tells every worker of a run, as JSON in {@link #VARIABLE}. The {@link Stage} is
 * the worker's only argument, and its index comes from the Indexed Job.
 *
 * @param run names the run for ever: up to 40 lower-case letters, digits and hyphens
 * @param stallSeconds how long a task may make no progress before it ends itself
 * @param hadoopUser the user for HDFS without Kerberos
 * @param kerberosPrincipal logs in with the keytab at {@link #KEYTAB}
 * @param volumeMount the one directory that {@code file:} paths may be under
 * @param retry how often the run has been continued after a failure; left out of the JSON while 0
 */
public record Assignment(
    String run,
    CountSpec spec,
    int stallSeconds,
    @Nullable String hadoopUser,
    @Nullable String kerberosPrincipal,
    @Nullable String volumeMount,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int retry) {

  public static final String VARIABLE = "WORDMILL_ASSIGNMENT";

  /** The task's index. Kubernetes sets it for an Indexed Job, and the operator for a backup. */
  public static final String INDEX_VARIABLE = "JOB_COMPLETION_INDEX";

  /** Set if another pod is running the same task. */
  public static final String BACKUP_VARIABLE = "WORDMILL_BACKUP";

  /** Set if the libraries are to log. */
  public static final String LIBRARY_LOGS_VARIABLE = "WORDMILL_LIBRARY_LOGS";

  /** Set if the job's input is small. The image's entry point chooses the JVM's flags by it. */
  public static final String SMALL_INPUT_VARIABLE = "WORDMILL_SMALL_INPUT";

  /** Where {@code hadoop.configMap} is mounted. It may also hold a {@code krb5.conf}. */
  public static final String HADOOP_CONF_DIR = "/etc/hadoop/conf";

  public static final String KEYTAB = "/etc/wordmill/kerberos/keytab";

  /** The worker's only writable directory. */
  public static final String SCRATCH_DIR = "/tmp";
}
