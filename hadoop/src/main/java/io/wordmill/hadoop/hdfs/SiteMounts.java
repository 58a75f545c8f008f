package io.wordmill.hadoop.hdfs;

import static org.apache.hadoop.fs.viewfs.Constants.CONFIG_VIEWFS_IGNORE_PORT_IN_MOUNT_TABLE_NAME;
import static org.apache.hadoop.fs.viewfs.Constants.CONFIG_VIEWFS_MOUNTTABLE_LOADER_IMPL;
import static org.apache.hadoop.fs.viewfs.Constants.CONFIG_VIEWFS_MOUNTTABLE_PATH;
import static org.apache.hadoop.fs.viewfs.Constants.CONFIG_VIEWFS_PREFIX;
import static org.apache.hadoop.fs.viewfs.Constants.DEFAULT_MOUNT_TABLE_CONFIG_LOADER_IMPL;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.viewfs.MountTableConfigLoader;
import org.apache.hadoop.util.ReflectionUtils;

/** The mount tables that a site lays over {@code hdfs://} paths, by setting fs.hdfs.impl. */
final class SiteMounts {
  private static final String PLAIN_CLIENT = "org.apache.hadoop.hdfs.DistributedFileSystem";

  private SiteMounts() {}

  /** Refuses an unknown client: without it, a path could lead to other files than on Hadoop. */
  static boolean areInUse(Configuration settings) {
    String client = settings.getTrimmed("fs.hdfs.impl", PLAIN_CLIENT);
    return switch (client) {
      case PLAIN_CLIENT -> false;
      case "org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme",
          "org.apache.hadoop.hdfs.ViewDistributedFileSystem" ->
          true;
      default ->
          throw new JobException(
              Reason.InvalidSpec,
              "fs.hdfs.impl is %s, which Wordmill does not have: if Hadoop's own client sees the same files, set fs.hdfs.impl=%s"
                  .formatted(client, PLAIN_CLIENT));
    };
  }

  /** Adds the tables of a site that keeps them in a file of their own, often on HDFS. */
  static void loadTableFile(Configuration settings) throws IOException {
    String path = settings.get(CONFIG_VIEWFS_MOUNTTABLE_PATH);
    if (path == null) {
      return;
    }
    Class<? extends MountTableConfigLoader> loader =
        settings.getClass(
            CONFIG_VIEWFS_MOUNTTABLE_LOADER_IMPL,
            DEFAULT_MOUNT_TABLE_CONFIG_LOADER_IMPL,
            MountTableConfigLoader.class);
    try {
      ReflectionUtils.newInstance(loader, settings).load(path, settings);
    } catch (IOException e) {
      throw new IOException(
          "cannot read the mount table %s (%s): check %s"
              .formatted(path, HadoopFailures.rootMessage(e), CONFIG_VIEWFS_MOUNTTABLE_PATH),
          e);
    }
  }

  /** The {@code viewfs://} root of the table for an {@code hdfs://} root, if there is one. */
  static Optional<String> tableFor(URI root, Configuration settings) {
    String name =
        settings.getBoolean(CONFIG_VIEWFS_IGNORE_PORT_IN_MOUNT_TABLE_NAME, true)
            ? root.getHost()
            : root.getAuthority();
    return settings.getPropsWithPrefix(CONFIG_VIEWFS_PREFIX + "." + name + ".").isEmpty()
        ? Optional.empty()
        : Optional.of("viewfs://" + name + "/");
  }
}
