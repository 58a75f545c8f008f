package io.wordmill.hadoop.hdfs;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.hdfs.DFSUtilClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys;
import org.jspecify.annotations.Nullable;

/** One client for each file system, however its address is spelled. */
final class FileSystems {
  private static final String HDFS = "hdfs";

  /**
   * As in {@code hdfs://direct@host/}: the NameNode itself, where a mount table has the name {@code
   * hdfs://host/}. A path that has been resolved must not go through the table again.
   */
  private static final String DIRECT = "direct";

  private static final Duration LOOKUP_PAUSE = Duration.ofSeconds(1);

  private final HadoopAccess access;
  private final Map<String, String> properties;
  private final Configuration settings;
  private final Map<String, FileSystem> byRoot = new ConcurrentHashMap<>();

  /** Keyed by a nameservice's name or a NameNode's address. The first spelling is the one kept. */
  private final Map<Object, FileSystem> byNameNode = new HashMap<>();

  private @Nullable Configuration fullSettings;

  FileSystems(HadoopAccess access, Map<String, String> properties) {
    this.access = access;
    this.properties = properties;
    this.settings = ClientSettings.of(access, properties, false);
  }

  /** Whether the site or the job has chosen a value, which then outranks the server's default. */
  boolean sets(String property) {
    return settings.get(property) != null;
  }

  /** The client for {@code scheme://authority/}. */
  FileSystem at(String root) throws IOException {
    FileSystem known = byRoot.get(root);
    if (known != null) {
      return known;
    }
    // A client takes its user from the process's login as it is made.
    synchronized (FileSystems.class) {
      if (byRoot.isEmpty()) {
        Login.perform(access, settings);
      }
      FileSystem fileSystem = byRoot.get(root);
      if (fileSystem == null) {
        fileSystem = connect(root);
        byRoot.put(root, fileSystem);
      }
      return fileSystem;
    }
  }

  private FileSystem connect(String root) throws IOException {
    try {
      URI uri = URI.create(root);
      // Hadoop's client for these knows neither a file's length nor how to read from an offset.
      if (root.matches("(?i)https?:.*")) {
        throw invalid(root + " is a web server: download the file, or pipe it in");
      }
      if (HDFS.equalsIgnoreCase(uri.getScheme())) {
        URI named = orDefault(uri);
        Optional<String> table =
            DIRECT.equals(named.getUserInfo()) ? Optional.empty() : tableFor(named);
        return table.isPresent() ? at(table.get()) : hdfs(named);
      }
      if ("viewfs".equalsIgnoreCase(uri.getScheme())) {
        return MountTable.open(uri, fullSettings(), this::mounted);
      }
      MediaTypes.install();
      return FileSystem.newInstance(uri, fullSettings());
    } catch (UnsupportedFileSystemException | NoClassDefFoundError e) {
      throw unsupported(root);
    } catch (JobException e) {
      throw e;
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException) {
        throw unsupported(root);
      }
      throw invalid("cannot use " + root + ": " + HadoopFailures.rootMessage(e));
    }
  }

  /** The client for the target of a mount point. */
  private FileSystem mounted(URI target) throws IOException {
    if (HDFS.equalsIgnoreCase(target.getScheme())) {
      return at("hdfs://" + DIRECT + "@" + orDefault(target).getAuthority() + "/");
    }
    return at(target.getScheme() + "://" + requireNonNullElse(target.getAuthority(), "") + "/");
  }

  private Optional<String> tableFor(URI hdfsRoot) throws IOException {
    return SiteMounts.areInUse(settings)
        ? SiteMounts.tableFor(hdfsRoot, fullSettings())
        : Optional.empty();
  }

  /** With Hadoop's defaults and the site's mount tables, which plain HDFS can do without. */
  private Configuration fullSettings() throws IOException {
    if (fullSettings == null) {
      Configuration full = ClientSettings.of(access, properties, true);
      if (SiteMounts.areInUse(settings)) {
        SiteMounts.loadTableFile(full);
      }
      fullSettings = full;
    }
    return fullSettings;
  }

  private URI orDefault(URI hdfsRoot) {
    if (hdfsRoot.getAuthority() != null) {
      return hdfsRoot;
    }
    URI uri = FileSystem.getDefaultUri(settings);
    if (!HDFS.equalsIgnoreCase(uri.getScheme())) {
      throw invalid(
          "hdfs:/// names no NameNode: write hdfs://HOST:PORT/, or set fs.defaultFS (HADOOP_CONF_DIR, hadoop.configMap)");
    }
    return uri;
  }

  private FileSystem hdfs(URI uri) throws IOException {
    String host = uri.getHost();
    if (host == null) {
      throw invalid(uri + " has no valid host and port: a host name cannot hold _");
    }
    int port =
        uri.getPort() < 0 ? HdfsClientConfigKeys.DFS_NAMENODE_RPC_PORT_DEFAULT : uri.getPort();
    boolean isNameservice = RetryingProxyProvider.isNameservice(settings, host);
    Object nameNode = isNameservice ? host : lookUp(host, port);
    if (nameNode instanceof InetSocketAddress address) {
      Optional<String> nameservice = nameserviceOf(address);
      if (nameservice.isPresent()) {
        return hdfs(URI.create("hdfs://" + nameservice.get()));
      }
    }
    FileSystem fileSystem = byNameNode.get(nameNode);
    if (fileSystem == null) {
      String authority = isNameservice ? host : host + ":" + port;
      if (tableFor(URI.create("hdfs://" + authority)).isPresent()) {
        authority = DIRECT + "@" + authority;
      }
      // FileSystem.get would load every file system there is, and add a shutdown hook.
      fileSystem = new DistributedFileSystem();
      fileSystem.initialize(
          URI.create("hdfs://" + authority),
          RetryingProxyProvider.install(settings, host, access.attended()));
      byNameNode.put(nameNode, fileSystem);
    }
    return fileSystem;
  }

  /** A nameservice and its NameNodes are one file system, or a file could be counted twice. */
  private Optional<String> nameserviceOf(InetSocketAddress nameNode) {
    return DFSUtilClient.getHaNnRpcAddresses(settings).entrySet().stream()
        .filter(service -> service.getValue().containsValue(nameNode))
        .map(Map.Entry::getKey)
        .filter(name -> name != null && RetryingProxyProvider.isNameservice(settings, name))
        .findFirst();
  }

  /** A worker waits for the name, as a NameNode's pod has none while it is being replaced. */
  private InetSocketAddress lookUp(String host, int port) throws IOException {
    Duration timeout =
        access.attended() ? Duration.ZERO : RetryingProxyProvider.retryTimeout(settings);
    long start = System.nanoTime();
    while (true) {
      InetSocketAddress address = new InetSocketAddress(host, port);
      if (!address.isUnresolved()) {
        return address;
      }
      if (System.nanoTime() - start >= timeout.toNanos()) {
        throw new IOException(
            "unknown host %s: check its spelling, or give the hdfs-site.xml that defines this nameservice"
                .formatted(host));
      }
      try {
        Thread.sleep(LOOKUP_PAUSE);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
    }
  }

  private static JobException unsupported(String root) {
    return invalid("there is no client for " + root + ": use hdfs:// or a local path");
  }

  private static JobException invalid(String message) {
    return new JobException(Reason.InvalidSpec, message);
  }
}
