package io.wordmill.spec;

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
 */
public record Assignment(
    String run,
    CountSpec spec,
    int stallSeconds,
    @Nullable String hadoopUser,
    @Nullable String kerberosPrincipal,
    @Nullable String volumeMount) {

  public static final String VARIABLE = "WORDMILL_ASSIGNMENT";

  /** Where {@code hadoop.configMap} is mounted. It may also hold a {@code krb5.conf}. */
  public static final String HADOOP_CONF_DIR = "/etc/hadoop/conf";

  public static final String KEYTAB = "/etc/wordmill/kerberos/keytab";

  /** The worker's only writable directory. */
  public static final String SCRATCH_DIR = "/tmp";
}
