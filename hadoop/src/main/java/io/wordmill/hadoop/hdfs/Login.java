package io.wordmill.hadoop.hdfs;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;
import org.jspecify.annotations.Nullable;

/** Sets the process's login user. It is the one identity that every thread has, and that renews. */
public final class Login {
  /** What the JVM calls a user who has no entry in /etc/passwd. */
  private static final String NAMELESS = "?";

  private static final String DEFAULT_USER = "wordmill";

  private static final String PROXY_USER = "HADOOP_PROXY_USER";

  private static boolean performed;

  private Login() {}

  /** For a Mapper, whose context needs a user even where no path is remote. */
  public static synchronized void ensure(HadoopAccess access, Map<String, String> properties)
      throws IOException {
    if (performed) {
      return;
    }
    Configuration settings = ClientSettings.of(access, properties, false);
    // Local files are no reason to ask for a ticket.
    if (access.principal() == null) {
      settings.set("hadoop.security.authentication", "simple");
    }
    perform(access, settings);
  }

  /** For a user's whole program. With Kerberos, it logs in by itself or Hadoop finds its ticket. */
  public static synchronized void prepareForProgram(HadoopAccess access) throws IOException {
    Configuration settings = ClientSettings.of(access, Map.of(), false);
    if (SecurityUtil.getAuthenticationMethod(settings) == AuthenticationMethod.SIMPLE) {
      perform(access, settings);
    } else {
      KerberosConfig.choose(access.confDir());
    }
  }

  static synchronized void perform(HadoopAccess access, Configuration settings) throws IOException {
    performed = true;
    KerberosConfig.choose(access.confDir());
    try {
      SecurityUtil.setConfiguration(settings);
      UserGroupInformation.setConfiguration(settings);
    } catch (IllegalArgumentException e) {
      String cause = KerberosConfig.missingInclude().orElse(HadoopFailures.rootMessage(e));
      throw refused("Kerberos is not set up: " + cause, e);
    }
    if (access.principal() != null) {
      fromKeytab(access.principal(), access.keytab());
    } else if (UserGroupInformation.isSecurityEnabled()) {
      fromTicketCache();
    } else {
      // Hadoop's own login asks the operating system, and fails under a UID without a name.
      UserGroupInformation.setLoginUser(
          asProxyIfAsked(UserGroupInformation.createRemoteUser(nameOf(access))));
    }
  }

  /** The ticket cache's login reads the same variable by itself. */
  private static UserGroupInformation asProxyIfAsked(UserGroupInformation real) {
    String proxy = System.getenv().getOrDefault(PROXY_USER, System.getProperty(PROXY_USER, ""));
    return proxy.isEmpty() ? real : UserGroupInformation.createProxyUser(proxy, real);
  }

  private static String nameOf(HadoopAccess access) {
    if (access.user() != null && !access.user().isEmpty()) {
      return access.user();
    }
    String own = System.getProperty("user.name", NAMELESS);
    return own.equals(NAMELESS) ? DEFAULT_USER : own;
  }

  private static void fromKeytab(String principal, @Nullable Path keytab) throws IOException {
    if (keytab == null || !Files.isReadable(keytab)) {
      throw refused("cannot read the keytab of " + principal + ": check its Secret and key", null);
    }
    try {
      if (KeyTab.getUnboundInstance(keytab.toFile())
              .getKeys(new KerberosPrincipal(principal))
              .length
          == 0) {
        throw refused("the keytab holds no key for " + principal + ": check both", null);
      }
      UserGroupInformation.loginUserFromKeytab(principal, keytab.toString());
    } catch (IOException | IllegalArgumentException e) {
      String cause = HadoopFailures.rootMessage(e);
      if (HadoopFailures.causes(e).anyMatch(Login::isNetworkFault)) {
        throw new IOException(
            "cannot reach the Kerberos KDC to log in " + principal + ": " + cause, e);
      }
      throw refused(
          "Kerberos refused the keytab of %s (%s): check that it is current, and krb5.conf"
              .formatted(principal, cause),
          e);
    }
  }

  private static void fromTicketCache() {
    String remedy =
        "the cluster uses Kerberos, and there is no valid ticket: run kinit, or set hadoop.kerberos in a WordCountJob";
    try {
      UserGroupInformation.loginUserFromSubject(null);
      UserGroupInformation user = UserGroupInformation.getLoginUser();
      UserGroupInformation real = requireNonNullElse(user.getRealUser(), user);
      if (!real.hasKerberosCredentials() && user.getTokens().isEmpty()) {
        throw refused(remedy, null);
      }
    } catch (IOException e) {
      throw refused(remedy, e);
    }
  }

  private static boolean isNetworkFault(Throwable error) {
    return error instanceof SocketException
        || error instanceof SocketTimeoutException
        || error instanceof UnknownHostException;
  }

  private static JobException refused(String message, @Nullable Throwable cause) {
    return new JobException(Reason.AuthenticationFailed, message, cause);
  }
}
