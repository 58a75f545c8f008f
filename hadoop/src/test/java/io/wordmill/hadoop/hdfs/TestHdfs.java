package io.wordmill.hadoop.hdfs;

import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** HDFS with two DataNodes and 1 MiB blocks, in a process of its own: logins are process-wide. */
public final class TestHdfs implements AutoCloseable {
  public static final String SUPERUSER = "hdfs";
  public static final int TICKET_SECONDS = 15;

  public enum Kind {
    SINGLE,
    HIGH_AVAILABILITY,
    KERBEROS,
    /** SINGLE, with HTTPS too. Clients find the trust store in conf/ssl-client.xml. */
    TLS
  }

  public enum Command {
    STOP_NAMENODE,
    START_NAMENODE,
    ACTIVATE_STANDBY,
    ENTER_SAFE_MODE,
    LEAVE_SAFE_MODE,
    STOP_DATANODE
  }

  private final Path home;
  private final Process process;
  private final BufferedReader answers;
  private final BufferedWriter commands;
  private final String uri;

  public TestHdfs(Path home, Kind kind) throws IOException {
    this.home = home;
    process =
        TestJvm.of(HdfsServers.class, home.toString(), kind.name())
            .redirectError(home.resolve("servers.log").toFile())
            .start();
    answers = process.inputReader();
    commands = process.outputWriter();
    uri = answer();
  }

  public String uri() {
    return uri;
  }

  /** The NameNode's root for {@code webhdfs} or {@code swebhdfs}. */
  public String webUri(String scheme) throws IOException {
    return scheme + "://localhost:" + Files.readString(home.resolve(scheme + ".port"));
  }

  /** Holds the keytabs. */
  public Path home() {
    return home;
  }

  public Path confDir() {
    return home.resolve("conf");
  }

  public Storage storageOf(String user, Map<String, String> properties) {
    return HadoopStorage.create(properties, new HadoopAccess(confDir(), user, null, null));
  }

  public String newDirectory(Storage storage) throws IOException {
    String directory = uri + "/" + UUID.randomUUID();
    storage.makeDirectory(directory);
    return directory;
  }

  public void run(Command command) throws IOException {
    commands.write(command + "\n");
    commands.flush();
    var _ = answer();
  }

  private String answer() throws IOException {
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.equals(HdfsServers.DONE) || line.startsWith("hdfs://")) {
        return line;
      }
    }
    throw new IOException("HDFS has ended: " + Files.readString(home.resolve("servers.log")));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
