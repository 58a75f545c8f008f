package io.wordmill.e2e.harness;

import io.wordmill.devhdfs.HdfsServers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A real NameNode and two DataNodes in this JVM, which pods reach. Permissions are enforced. */
public final class Hdfs implements AutoCloseable {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "dfs.namenode.audit.loggers",
          NameNodeCalls.class.getName(),
          // Every held call keeps a handler.
          "dfs.namenode.handler.count",
          "128");

  private static Hdfs shared;

  private final java.nio.file.Path directory;
  private final HdfsServers servers;
  private final FileSystem files;

  Hdfs() {
    try {
      directory = Files.createTempDirectory("e2e-hdfs");
      servers = HdfsServers.start(directory, Cluster.NODES.hostAddress(), 0, 2, SETTINGS);
      Configuration client = servers.configuration();
      // The first call after a restart of the NameNode finds its connection closed.
      client.setBoolean("dfs.client.retry.policy.enabled", true);
      client.set("dfs.client.retry.policy.spec", "500,20");
      files = FileSystem.newInstance(client);
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("HDFS did not start", e);
    }
  }

  static synchronized Hdfs shared() {
    if (shared == null) {
      shared = new Hdfs();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::deleteData));
    }
    return shared;
  }

  public HdfsServers servers() {
    return servers;
  }

  /** As the superuser. */
  public FileSystem files() {
    return files;
  }

  /** Makes a directory in which every user may write. */
  public void share(String path) {
    try {
      FileSystem.mkdirs(files, new Path(path), FsPermission.getDirDefault());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Shuts every other user out of a directory. */
  public void reserve(String path, String user) throws IOException {
    files.setOwner(new Path(path), user, null);
    files.setPermission(new Path(path), new FsPermission("700"));
  }

  public FileStatus status(String path) {
    try {
      return files.getFileStatus(new Path(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public OutputStream create(String path) throws IOException {
    return files.create(new Path(path));
  }

  public void write(String path, byte[] content) {
    try (OutputStream out = create(path)) {
      out.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void delete(String path) {
    try {
      files.delete(new Path(path), true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public byte[] read(String path) {
    try (InputStream in = files.open(new Path(path))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The names in a directory, sorted, hidden ones included. */
  public List<String> list(String path) {
    try {
      return Stream.of(files.listStatus(new Path(path)))
          .map(status -> status.getPath().getName())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    files.close();
    servers.close();
    deleteData();
  }

  private void deleteData() {
    FileUtil.fullyDelete(directory.toFile());
  }
}
