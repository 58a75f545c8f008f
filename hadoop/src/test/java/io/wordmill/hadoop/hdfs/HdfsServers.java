package io.wordmill.hadoop.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The process behind {@link TestHdfs}: real NameNodes and DataNodes on loopback. It obeys commands
 * on standard input, answers each with a line, and ends when its input does.
 */
public final class HdfsServers {
  static final String DONE = "done";
  public static final String ENCRYPTION_KEY = "zone";

  private HdfsServers() {}

  public static void main(String[] arguments) {
    int status = 0;
    try {
      serve(Path.of(arguments[0]), TestHdfs.Kind.valueOf(arguments[1]));
    } catch (Throwable e) {
      e.printStackTrace();
      status = 1;
    }
    Runtime.getRuntime().halt(status);
  }

  private static void serve(Path home, TestHdfs.Kind kind) throws Exception {
    Path confDir = Files.createDirectories(home.resolve("conf"));
    Configuration site = new Configuration(false);
    site.set("dfs.replication", "2");
    Configuration server = serverSettings();
    if (kind == TestHdfs.Kind.SINGLE) {
      addEncryptionKey(home, server);
    }
    if (kind == TestHdfs.Kind.KERBEROS) {
      startKerberos(home, site, server);
    } else {
      UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(TestHdfs.SUPERUSER));
    }
    if (kind == TestHdfs.Kind.TLS) {
      enableTls(home, server);
    }
    MiniDFSCluster.Builder builder =
        new MiniDFSCluster.Builder(server, home.resolve("data").toFile())
            .numDataNodes(2)
            .storagesPerDatanode(1);
    if (kind == TestHdfs.Kind.HIGH_AVAILABILITY) {
      builder.nnTopology(MiniDFSNNTopology.simpleHATopology());
    }
    MiniDFSCluster cluster = builder.build();
    if (kind == TestHdfs.Kind.HIGH_AVAILABILITY) {
      cluster.transitionToActive(0);
      describeNameservice(cluster, site);
    } else {
      site.set("fs.defaultFS", "hdfs://localhost:" + cluster.getNameNodePort());
    }
    NameNode nameNode = cluster.getNameNode(0);
    if (kind == TestHdfs.Kind.SINGLE || kind == TestHdfs.Kind.TLS) {
      Files.writeString(home.resolve("webhdfs.port"), "" + nameNode.getHttpAddress().getPort());
    }
    if (kind == TestHdfs.Kind.TLS) {
      Files.writeString(home.resolve("swebhdfs.port"), "" + nameNode.getHttpsAddress().getPort());
    }
    cluster
        .getFileSystem(0)
        .setPermission(new org.apache.hadoop.fs.Path("/"), new FsPermission("777"));
    store(site, confDir.resolve("core-site.xml"));
    System.out.println(site.get("fs.defaultFS"));
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      obey(cluster, TestHdfs.Command.valueOf(line));
      System.out.println(DONE);
    }
  }

  private static void obey(MiniDFSCluster cluster, TestHdfs.Command command) throws Exception {
    switch (command) {
      case STOP_NAMENODE -> cluster.shutdownNameNode(0);
      case START_NAMENODE -> cluster.restartNameNode(0, false);
      case ACTIVATE_STANDBY -> cluster.transitionToActive(1);
      case ENTER_SAFE_MODE -> cluster.getFileSystem(0).setSafeMode(SafeModeAction.ENTER);
      case LEAVE_SAFE_MODE -> cluster.getFileSystem(0).setSafeMode(SafeModeAction.LEAVE);
      case STOP_DATANODE -> cluster.stopDataNode(0);
    }
  }

  private static Configuration serverSettings() {
    Configuration server = new HdfsConfiguration();
    server.set("dfs.replication", "2");
    server.set("dfs.blocksize", "1m");
    server.set("dfs.heartbeat.interval", "1s");
    server.set("dfs.namenode.safemode.extension", "0");
    server.set("dfs.namenode.redundancy.considerLoad", "false");
    server.set("hadoop.security.group.mapping", "org.apache.hadoop.security.NullGroupsMapping");
    server.set("hadoop.proxyuser.alice.hosts", "*");
    server.set("hadoop.proxyuser.alice.users", "bob");
    return server;
  }

  private static void addEncryptionKey(Path home, Configuration server) throws Exception {
    server.set("hadoop.security.key.provider.path", "jceks://file" + home.resolve("keys.jks"));
    KeyProvider keys = KeyProviderFactory.getProviders(server).getFirst();
    keys.createKey(ENCRYPTION_KEY, KeyProvider.options(server));
    keys.flush();
  }

  private static void enableTls(Path home, Configuration server) throws Exception {
    String keys = home.resolve("keys.p12").toString();
    String password = "testing";
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"));
    keytool.addAll(List.of("-ext", "san=dns:localhost,ip:127.0.0.1"));
    keytool.addAll(List.of("-keystore", keys, "-storepass", password));
    if (new ProcessBuilder(keytool).start().waitFor() != 0) {
      throw new IllegalStateException("keytool failed");
    }
    Configuration serverTls = new Configuration(false);
    serverTls.set("ssl.server.keystore.location", keys);
    serverTls.set("ssl.server.keystore.password", password);
    serverTls.set("ssl.server.keystore.keypassword", password);
    store(serverTls, home.resolve("ssl-server.xml"));
    // The servers look for that file on the class path.
    Thread.currentThread()
        .setContextClassLoader(new URLClassLoader(new URL[] {home.toUri().toURL()}));
    server.set("dfs.http.policy", "HTTP_AND_HTTPS");
    server.set("dfs.namenode.https-address", "localhost:0");
    server.set("dfs.datanode.https.address", "localhost:0");

    Configuration clientTls = new Configuration(false);
    clientTls.set("ssl.client.truststore.location", keys);
    clientTls.set("ssl.client.truststore.password", password);
    store(clientTls, home.resolve("conf/ssl-client.xml"));
  }

  static void store(Configuration settings, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      settings.writeXml(out);
    }
  }

  private static void describeNameservice(MiniDFSCluster cluster, Configuration site) {
    site.set("fs.defaultFS", "hdfs://mill");
    site.set("dfs.nameservices", "mill");
    site.set("dfs.ha.namenodes.mill", "nn0,nn1");
    site.set(
        "dfs.client.failover.proxy.provider.mill",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    for (int i = 0; i < 2; i++) {
      site.set("dfs.namenode.rpc-address.mill.nn" + i, "localhost:" + cluster.getNameNodePort(i));
    }
  }

  private static void startKerberos(Path home, Configuration site, Configuration server)
      throws Exception {
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "1");
    settings.setProperty(MiniKdc.MAX_TICKET_LIFETIME, String.valueOf(TestHdfs.TICKET_SECONDS));
    MiniKdc kdc = new MiniKdc(settings, Files.createDirectories(home.resolve("kdc")).toFile());
    kdc.start();
    Files.copy(kdc.getKrb5conf().toPath(), home.resolve("conf/krb5.conf"));
    Path keytab = home.resolve("hdfs.keytab");
    kdc.createPrincipal(keytab.toFile(), "hdfs/localhost", "HTTP/localhost");
    kdc.createPrincipal(home.resolve("alice.keytab").toFile(), "alice");

    site.set("hadoop.security.authentication", "kerberos");
    site.set("dfs.data.transfer.protection", "authentication");
    site.set("dfs.namenode.kerberos.principal", "hdfs/localhost@" + kdc.getRealm());
    site.forEach(property -> server.set(property.getKey(), property.getValue()));
    server.set("dfs.datanode.kerberos.principal", "hdfs/localhost@" + kdc.getRealm());
    server.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + kdc.getRealm());
    server.set("dfs.namenode.keytab.file", keytab.toString());
    server.set("dfs.datanode.keytab.file", keytab.toString());
    server.set("dfs.block.access.token.enable", "true");
    server.set("hadoop.kerberos.min.seconds.before.relogin", "1");
    // A DataNode otherwise insists on certificates for a web server that no test uses.
    server.set("ignore.secure.ports.for.testing", "true");
    UserGroupInformation.setConfiguration(server);
  }
}
