package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.Corpus;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.KerberizedHdfs;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.apache.kerby.kerberos.kerb.keytab.Keytab;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Workers log in to a real KDC from a keytab in a Secret. */
@OnCluster
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class KerberosIT {
  private static final String HOME = "/user/" + KerberizedHdfs.USER;

  @AutoClose private final KerberizedHdfs hdfs = new KerberizedHdfs();

  KerberosIT() throws IOException {}

  @Test
  void aJobWaitsForItsMissingSecretThenCountsAndShowsNoKey(Sandbox sandbox) throws IOException {
    Corpus corpus = Corpus.random(1, 1);
    hdfs.write(HOME + "/in", corpus.files().getFirst());
    CountJob job = securedJob(sandbox).apply();

    assertThat(job.awaitBlocked("MountFailed").message()).contains("alices-keytab");
    createSecret(sandbox, hdfs.keytab());

    job.awaitCondition(Condition.COMPLETE);
    assertThat(List.of(hdfs.read(HOME + "/out/part-r-00000"))).isEqualTo(corpus.parts(1));
    assertShowsNoKey(sandbox, hdfs.keytab());
  }

  @Test
  void aStaleKeytabFailsWithoutARetryAndShowsNoKey(Sandbox sandbox) throws IOException {
    createSecret(sandbox, hdfs.staleKeytab());
    CountJob job = securedJob(sandbox).apply();

    Condition failed = job.awaitCondition(Condition.FAILED);

    assertThat(failed.reason()).isEqualTo("AuthenticationFailed");
    assertThat(failed.message()).contains(KerberizedHdfs.PRINCIPAL);
    assertThat(job.podsEver(Stage.PLAN)).hasSize(1);
    assertShowsNoKey(sandbox, hdfs.staleKeytab());
  }

  @Test
  void aProgramsPodsLogInTheSameWay(Sandbox sandbox) throws IOException {
    Corpus corpus = Corpus.random(2, 1);
    hdfs.write(HOME + "/books", corpus.files().getFirst());
    createSecret(sandbox, hdfs.keytab());
    sandbox.kubectl("create", "configmap", "site", "--from-file=" + hdfs.clientConfiguration());

    sandbox
        .programs()
        .onPods(
            """
        unset HADOOP_USER_NAME
        export HADOOP_CONF_DIR='%s' KRB5PRINCIPAL='%s' KRB5KEYTAB='%s'
        echo "  hadoop: {configMap: site, kerberos: {principal: $KRB5PRINCIPAL, secretName: alices-keytab}}" >>pods.yaml
        hadoop jar $EXAMPLES io.wordmill.examples.WordCount books counts
        """
                .formatted(hdfs.clientConfiguration(), KerberizedHdfs.PRINCIPAL, hdfs.keytab()))
        .succeeded();

    assertThat(List.of(hdfs.read(HOME + "/counts/part-r-00000"))).isEqualTo(corpus.parts(1));
    assertShowsNoKey(sandbox, hdfs.keytab());
  }

  private CountJob securedJob(Sandbox sandbox) throws IOException {
    sandbox.kubectl("create", "configmap", "site", "--from-file=" + hdfs.clientConfiguration());
    return sandbox
        .job("secured")
        .with(
            """
            input: {paths: ["%1$s/in"]}
            output: {path: "%1$s/out"}
            hadoop:
              configMap: site
              kerberos: {principal: %2$s, secretName: alices-keytab}
            """
                .formatted(hdfs.uri() + HOME, KerberizedHdfs.PRINCIPAL));
  }

  private static void createSecret(Sandbox sandbox, Path keytab) {
    sandbox.kubectl("create", "secret", "generic", "alices-keytab", "--from-file=keytab=" + keytab);
  }

  private static void assertShowsNoKey(Sandbox sandbox, Path file) throws IOException {
    String visible = sandbox.visibleState() + Operator.log();
    assertThat(visible)
        .contains("alices-keytab")
        .doesNotContain(Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
    Keytab keytab = Keytab.loadKeytab(file.toFile());
    assertThat(keytab.getKeytabEntries(keytab.getPrincipals().getFirst()))
        .extracting(entry -> HexFormat.of().formatHex(entry.getKey().getKeyData()))
        .isNotEmpty()
        .allSatisfy(key -> assertThat(visible.replace(" ", "")).doesNotContainIgnoringCase(key));
  }
}
