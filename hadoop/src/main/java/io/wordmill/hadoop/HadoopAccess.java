package io.wordmill.hadoop;

import io.wordmill.spec.Assignment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where Hadoop's settings are, and who to be on its file systems.
 *
 * @param confDir holds {@code core-site.xml}, {@code hdfs-site.xml} and perhaps {@code krb5.conf}
 * @param user the name to give without Kerberos; the process's own if null
 * @param principal logs in with {@code keytab}; if null, Kerberos uses the ticket cache
 * @param attended a person reads the errors, not a cluster's status and logs. A NameNode that has
 *     never answered is then taken for a typing mistake, and a Mapper's exception may be quoted.
 */
public record HadoopAccess(
    @Nullable Path confDir,
    @Nullable String user,
    @Nullable String principal,
    @Nullable Path keytab,
    boolean attended) {

  /** A worker's access. */
  public HadoopAccess(
      @Nullable Path confDir,
      @Nullable String user,
      @Nullable String principal,
      @Nullable Path keytab) {
    this(confDir, user, principal, keytab, false);
  }

  /** The access of a pod, from what the operator has mounted in it. */
  public static HadoopAccess ofPod(@Nullable String user, @Nullable String principal) {
    Path confDir = Path.of(Assignment.HADOOP_CONF_DIR);
    return new HadoopAccess(
        Files.isDirectory(confDir) ? confDir : null,
        user,
        principal,
        principal == null ? null : Path.of(Assignment.KEYTAB));
  }

  /** The command's access, from the variables that Hadoop's own command reads. */
  public static HadoopAccess fromEnvironment() {
    String confDir = variable("HADOOP_CONF_DIR");
    return new HadoopAccess(
        confDir == null ? null : Path.of(confDir), variable("HADOOP_USER_NAME"), null, null, true);
  }

  private static @Nullable String variable(String name) {
    String value = System.getenv(name);
    return value == null || value.isBlank() ? null : value;
  }
}
