package io.wordmill.hadoop.hdfs;

import static org.apache.hadoop.fs.viewfs.Constants.CONFIG_VIEWFS_IGNORE_PORT_IN_MOUNT_TABLE_NAME;
import static org.apache.hadoop.fs.viewfs.Constants.CONFIG_VIEWFS_MOUNTTABLE_PATH;
import static org.apache.hadoop.fs.viewfs.Constants.CONFIG_VIEWFS_MOUNT_LINKS_AS_SYMLINKS;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.FsGetter;
import org.apache.hadoop.fs.viewfs.NotInMountpointException;
import org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme;

/** Hadoop's view of a federation, over the clients that Wordmill uses for direct paths. */
final class MountTable extends ViewFileSystemOverloadScheme {
  /** Gives the client for the target of a mount point. */
  @FunctionalInterface
  interface Targets {
    FileSystem at(URI target) throws IOException;
  }

  private final Targets targets;

  private MountTable(Targets targets) throws IOException {
    this.targets = targets;
  }

  /** Opens {@code viewfs://TABLE/}. The settings must already hold a table that a file defines. */
  static MountTable open(URI root, Configuration shared, Targets targets) throws IOException {
    Configuration settings = new Configuration(shared);
    settings.unset(CONFIG_VIEWFS_MOUNTTABLE_PATH);
    settings.setBoolean(CONFIG_VIEWFS_IGNORE_PORT_IN_MOUNT_TABLE_NAME, false);
    // As a symbolic link, a mount point would be listed as an empty file.
    settings.setBoolean(CONFIG_VIEWFS_MOUNT_LINKS_AS_SYMLINKS, false);
    MountTable table = new MountTable(targets);
    table.setSupportAutoAddingFallbackOnNoMounts(false);
    table.initialize(root, settings);
    return table;
  }

  /** Unlike Hadoop's, this also answers for a path that does not exist yet, such as an output. */
  @Override
  public Path resolvePath(Path path) throws IOException {
    try {
      return super.resolvePath(path);
    } catch (FileNotFoundException missing) {
      try {
        MountPathInfo<FileSystem> mount = getMountPathInfo(path, getConf());
        return mount.getTargetFs().makeQualified(mount.getPathOnTarget());
      } catch (NotInMountpointException _) {
        throw missing;
      }
    }
  }

  @Override
  protected FsGetter fsGetter() {
    return new FsGetter() {
      @Override
      public FileSystem getNewInstance(URI target, Configuration ignored) throws IOException {
        return targets.at(target);
      }

      @Override
      public FileSystem get(URI target, Configuration ignored) throws IOException {
        return targets.at(target);
      }
    };
  }
}
