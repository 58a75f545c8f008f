package io.wordmill.devhdfs;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.jspecify.annotations.Nullable;

/** A NameNode and its DataNodes, which keep their data in one directory and listen on one host. */
public final class HdfsServers implements AutoCloseable {
  private static final int POLL_MILLIS = 50;

  private final Configuration configuration = new HdfsConfiguration();
  private final List<DataNode> dataNodes = new CopyOnWriteArrayList<>();
  private final Path directory;
  private final String host;
  private int port;
  private @Nullable NameNode nameNode;

  private HdfsServers(Path directory, String host, int port) {
    this.directory = directory;
    this.host = host;
    this.port = port;
  }

  /**
   * Returns once files can be written, with a replica on each DataNode.
   *
   * @param port the NameNode's, or 0 for any that is free
   */
  public static HdfsServers start(
      Path directory, String host, int port, int dataNodes, Map<String, String> properties)
      throws IOException, InterruptedException {
    DefaultMetricsSystem.setMiniClusterMode(true);
    HdfsServers servers = new HdfsServers(directory, host, port);
    servers.configure(dataNodes, properties);
    if (!Files.exists(directory.resolve("name/current"))) {
      NameNode.format(servers.configuration());
    }
    servers.startNameNode();
    for (int index = 0; index < dataNodes; index++) {
      servers.startDataNode(index);
    }
    return servers;
  }

  private void configure(int replicas, Map<String, String> properties) {
    configuration.set("hadoop.tmp.dir", directory.toString());
    configuration.set("dfs.namenode.name.dir", directory.resolve("name").toUri().toString());
    configuration.set("dfs.namenode.http-address", host + ":0");
    configuration.set("dfs.datanode.address", host + ":0");
    configuration.set("dfs.datanode.ipc.address", host + ":0");
    configuration.set("dfs.datanode.http.address", host + ":0");
    configuration.set("dfs.datanode.hostname", host);
    configuration.setInt("dfs.replication", replicas);
    // A pod's address need not resolve back to a name.
    configuration.setBoolean("dfs.namenode.datanode.registration.ip-hostname-check", false);
    configuration.setInt("dfs.namenode.safemode.extension", 0);
    configuration.set("dfs.heartbeat.interval", "1s");
    properties.forEach(configuration::set);
  }

  public URI uri() {
    return URI.create("hdfs://" + host + ":" + port);
  }

  /** A copy of the servers' settings, which also suits their clients. */
  public Configuration configuration() {
    Configuration copy = new Configuration(configuration);
    copy.set("fs.defaultFS", uri().toString());
    copy.set("dfs.namenode.rpc-address", uri().getAuthority());
    return copy;
  }

  /** After {@link #stopNameNode}, it comes back with the same files and address. */
  public synchronized void startNameNode() throws IOException {
    nameNode = new NameNode(configuration());
    port = nameNode.getNameNodeAddress().getPort();
  }

  public synchronized void stopNameNode() {
    if (nameNode != null) {
      nameNode.stop();
      nameNode = null;
    }
  }

  private void startDataNode(int index) throws IOException, InterruptedException {
    Configuration own = configuration();
    own.set("dfs.datanode.data.dir", directory.resolve("data" + index).toUri().toString());
    DataNode dataNode = DataNode.createDataNode(new String[0], own);
    dataNodes.add(dataNode);
    while (!dataNode.isDatanodeFullyStarted(true)) {
      if (!dataNode.isDatanodeUp()) {
        throw new IOException("the DataNode did not start: see its log");
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  /** Stops the oldest DataNode. The NameNode goes on offering it to clients, as after a crash. */
  public void stopDataNode() {
    dataNodes.removeFirst().shutdown();
  }

  @Override
  public void close() {
    while (!dataNodes.isEmpty()) {
      stopDataNode();
    }
    stopNameNode();
  }
}
