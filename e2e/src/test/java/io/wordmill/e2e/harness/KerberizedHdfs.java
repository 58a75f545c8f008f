package io.wordmill.e2e.harness;

import static org.apache.kerby.kerberos.kerb.type.base.EncryptionType.AES128_CTS_HMAC_SHA1_96;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.devhdfs.HdfsServers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.common.EncryptionUtil;
import org.apache.kerby.kerberos.kerb.keytab.Keytab;
import org.apache.kerby.kerberos.kerb.keytab.KeytabEntry;
import org.apache.kerby.kerberos.kerb.type.KerberosTime;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionKey;
import org.apache.kerby.kerberos.kerb.type.base.PrincipalName;

/**
 * A KDC, and an HDFS that admits only its principals and encrypts all traffic. They have a JVM of
 * their own, because Hadoop keeps its login in static fields.
 */
public final class KerberizedHdfs implements AutoCloseable {
  public static final String USER = "alice";
  public static final String PRINCIPAL = USER + "@EXAMPLE.COM";

  private static final String DONE = "done ";

  private final Path directory;
  private final Process process;

  public KerberizedHdfs() throws IOException {
    directory = Files.createTempDirectory("e2e-kerberos");
    process =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dorg.slf4j.simpleLogger.logFile=System.err",
                "--class-path=" + System.getProperty("java.class.path"),
                KerberizedHdfs.class.getName(),
                directory.toString(),
                Cluster.NODES.hostAddress())
            .redirectError(Path.of("e2e/target/reports", directory.getFileName() + ".log").toFile())
            .start();
    dfs("-mkdir", "-p", "/user/" + USER);
    dfs("-chown", USER, "/user/" + USER);
  }

  /** Holds core-site.xml and krb5.conf, as an administrator hands them to clients. */
  public Path clientConfiguration() {
    return directory.resolve("client");
  }

  public Path keytab() {
    return directory.resolve("user.keytab");
  }

  /** A keytab for the same principal, from before its password changed. */
  public Path staleKeytab() {
    return directory.resolve("stale.keytab");
  }

  public String uri() {
    Configuration site = new Configuration(false);
    site.addResource(new org.apache.hadoop.fs.Path(clientConfiguration() + "/core-site.xml"));
    return site.get("fs.defaultFS");
  }

  public void write(String path, String text) throws IOException {
    dfs(
        "-put",
        Files.writeString(Files.createTempFile(directory, "put", ""), text).toString(),
        path);
  }

  public String read(String path) throws IOException {
    Path copy = Files.createTempFile(directory, "get", "");
    dfs("-get", "-f", path, copy.toString());
    return Files.readString(copy);
  }

  /** Runs Hadoop's file system shell as the superuser. It must succeed. */
  private synchronized void dfs(String... arguments) throws IOException {
    process.outputWriter().append(String.join("\t", arguments)).append('\n').flush();
    String answer =
        process.inputReader().lines().filter(line -> line.startsWith(DONE)).findFirst().orElse("");
    assertThat(answer).as("hdfs dfs %s", List.of(arguments)).isEqualTo(DONE + 0);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    FileUtil.fullyDelete(directory.toFile());
  }

  /** Serves, and runs each line of standard input in the shell, until that input ends. */
  public static void main(String[] arguments) throws Exception {
    // The servers' threads would keep the JVM alive.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (_, error) -> {
              error.printStackTrace();
              Runtime.getRuntime().halt(1);
            });
    serve(Path.of(arguments[0]), arguments[1]);
    Runtime.getRuntime().halt(0);
  }

  private static void serve(Path directory, String host) throws Exception {
    Path client = Files.createDirectory(directory.resolve("client"));
    String service = "hdfs/" + host + "@EXAMPLE.COM";
    startKdc(directory, host, service);

    Map<String, String> settings = new HashMap<>();
    settings.put("hadoop.security.authentication", "kerberos");
    settings.put("hadoop.rpc.protection", "privacy");
    settings.put("dfs.data.transfer.protection", "privacy");
    settings.put("dfs.namenode.kerberos.principal", service);
    Configuration forClients = new Configuration(false);
    settings.forEach(forClients::set);
    UserGroupInformation.setConfiguration(forClients);

    settings.put("dfs.datanode.kerberos.principal", service);
    settings.put("dfs.namenode.keytab.file", directory + "/service.keytab");
    settings.put("dfs.datanode.keytab.file", directory + "/service.keytab");
    settings.put("dfs.block.access.token.enable", "true");
    // Otherwise the DataNode insists on TLS for its web pages, which nothing here reads.
    settings.put("ignore.secure.ports.for.testing", "true");
    HdfsServers servers = HdfsServers.start(directory, host, 0, 1, settings);

    forClients.set("fs.defaultFS", servers.uri().toString());
    try (OutputStream out = Files.newOutputStream(client.resolve("core-site.xml"))) {
      forClients.writeXml(out);
    }
    FsShell shell = new FsShell(servers.configuration());
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      IO.println(DONE + shell.run(line.split("\t", -1)));
    }
  }

  private static void startKdc(Path directory, String host, String service) throws Exception {
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, host);
    MiniKdc kdc = new MiniKdc(settings, directory.toFile());
    kdc.start();
    kdc.createPrincipal(directory.resolve("service.keytab").toFile(), service);
    kdc.createPrincipal(directory.resolve("user.keytab").toFile(), USER);
    // MiniKdc's own file names localhost, wherever it listens.
    Path krb5 = directory.resolve("client/krb5.conf");
    Files.writeString(
        krb5, Files.readString(kdc.getKrb5conf().toPath()).replace("localhost", host));
    System.setProperty("java.security.krb5.conf", krb5.toString());

    Keytab stale = new Keytab();
    for (EncryptionKey key :
        EncryptionUtil.generateKeys(
            PRINCIPAL, "an old password", List.of(AES128_CTS_HMAC_SHA1_96))) {
      stale.addEntry(new KeytabEntry(new PrincipalName(PRINCIPAL), KerberosTime.now(), 1, key));
    }
    stale.store(directory.resolve("stale.keytab").toFile());
  }
}
