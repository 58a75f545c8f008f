package io.wordmill.hadoop.hdfs;

import static io.wordmill.hadoop.hdfs.TestFiles.randomBytes;
import static io.wordmill.hadoop.hdfs.TestFiles.read;
import static io.wordmill.hadoop.hdfs.TestFiles.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.keytab.Keytab;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each client is a process of its own, as a JVM reads its Kerberos settings once. */
@Tag("servers")
@Timeout(300)
final class KerberosTest {
  private static final String ALICE = "alice@EXAMPLE.COM";

  @TempDir static Path home;
  private static TestHdfs hdfs;

  @TempDir Path scratch;
  private final Map<String, String> variables = new HashMap<>();

  @BeforeAll
  static void start() throws IOException {
    hdfs = new TestHdfs(home, TestHdfs.Kind.KERBEROS);
  }

  @AfterAll
  static void stop() {
    hdfs.close();
  }

  @Test
  void aKeytabLoginOutlivesItsTicket() throws Exception {
    assertThat(client(hdfs.confDir(), ALICE, home.resolve("alice.keytab"), "outlive"))
        .isEqualTo("copied as " + ALICE);
  }

  @Test
  void aTicketFromKinitIsEnough() throws Exception {
    kinit();

    assertThat(client(hdfs.confDir(), "", scratch, "once")).isEqualTo("copied as " + ALICE);
  }

  @Test
  void theHolderOfATicketMayActAsAProxyUser() throws Exception {
    kinit();
    variables.put("HADOOP_PROXY_USER", "bob");

    assertThat(client(hdfs.confDir(), "", scratch, "once")).isEqualTo("copied as bob");
  }

  @Test
  void aMissingIncludeOfKrb5ConfIsNamed() throws Exception {
    Files.copy(hdfs.confDir().resolve("core-site.xml"), scratch.resolve("core-site.xml"));
    Path missing = scratch.resolve("krb5.conf.d");
    Files.writeString(
        scratch.resolve("krb5.conf"),
        "includedir " + missing + "\n" + Files.readString(hdfs.confDir().resolve("krb5.conf")));

    assertThat(client(scratch, ALICE, home.resolve("alice.keytab"), "once"))
        .startsWith("AuthenticationFailed")
        .contains("includedir " + missing, "remove that line");
  }

  private void kinit() throws Exception {
    KrbClient kinit = new KrbClient(hdfs.confDir().toFile());
    kinit.init();
    kinit.storeTicket(
        kinit.requestTgt(ALICE, home.resolve("alice.keytab").toFile()),
        scratch.resolve("tickets").toFile());
  }

  @Test
  void noTicketAsksForKinit() throws Exception {
    assertThat(client(hdfs.confDir(), "", scratch, "once"))
        .startsWith("AuthenticationFailed")
        .contains("kinit");
  }

  @Test
  void aClientThatDoesNotKnowOfKerberosIsToldSo() throws Exception {
    assertThat(client(scratch, "", scratch, "once"))
        .startsWith("AuthenticationFailed")
        .contains("KERBEROS", "hadoop.security.authentication");
  }

  @Test
  void aFileThatIsNoKeytabIsRefusedAndNotQuoted() throws Exception {
    Path keytab = Files.writeString(scratch.resolve("keytab"), "hunter2-hunter2");

    assertThat(client(hdfs.confDir(), ALICE, keytab, "once"))
        .startsWith("AuthenticationFailed")
        .contains("no key for " + ALICE)
        .doesNotContain("hunter2");
  }

  @Test
  void anOutdatedKeytabIsRefused() throws Exception {
    Keytab outdated = Keytab.loadKeytab(home.resolve("alice.keytab").toFile());
    outdated
        .getKeytabEntries(outdated.getPrincipals().getFirst())
        .forEach(entry -> entry.getKey().getKeyData()[1] ^= 0x10);
    outdated.store(scratch.resolve("keytab").toFile());

    assertThat(client(hdfs.confDir(), ALICE, scratch.resolve("keytab"), "once"))
        .startsWith("AuthenticationFailed")
        .contains("refused the keytab of " + ALICE);
  }

  /** Returns all that the client printed, on both streams. */
  private String client(Path confDir, String principal, Path keytab, String mode) throws Exception {
    ProcessBuilder client =
        TestJvm.of(
            Client.class, hdfs.uri(), confDir.toString(), principal, keytab.toString(), mode);
    client.environment().putAll(variables);
    client.environment().put("KRB5CCNAME", "FILE:" + scratch.resolve("tickets"));
    Process process = client.redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
  }

  static final class Client {
    private Client() {}

    public static void main(String[] arguments) {
      String principal = arguments[2].isEmpty() ? null : arguments[2];
      try {
        Storage storage =
            HadoopStorage.create(
                // Idle connections close at once, so that a later call must authenticate anew.
                Map.of(
                    "ipc.client.connection.maxidletime", "100",
                    "hadoop.kerberos.min.seconds.before.relogin", "1"),
                new HadoopAccess(Path.of(arguments[1]), null, principal, Path.of(arguments[3])));
        copy(storage, arguments[0]);
        if (arguments[4].equals("outlive")) {
          Instant expired = endOfTickets();
          await().atMost(Duration.ofMinutes(1)).until(() -> Instant.now().isAfter(expired));
          copy(storage, arguments[0]);
        }
        System.out.println("copied as " + UserGroupInformation.getLoginUser().getUserName());
      } catch (IOException | RuntimeException e) {
        Failure failure = Failure.of(e);
        System.out.println(failure.reason() + ": " + failure.message());
      }
    }

    private static Instant endOfTickets() throws IOException {
      PrivilegedAction<Subject> subject = Subject::current;
      return UserGroupInformation.getLoginUser()
          .doAs(subject)
          .getPrivateCredentials(KerberosTicket.class)
          .stream()
          .map(ticket -> ticket.getEndTime().toInstant())
          .max(Comparator.naturalOrder())
          .orElseThrow();
    }

    private static void copy(Storage storage, String root) throws IOException {
      String path = root + "/" + UUID.randomUUID();
      write(storage, path, randomBytes(1000));
      assertThat(read(storage, path)).isEqualTo(randomBytes(1000));
    }
  }
}
