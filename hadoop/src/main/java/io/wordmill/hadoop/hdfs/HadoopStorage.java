package io.wordmill.hadoop.hdfs;

import static io.wordmill.hadoop.hdfs.HadoopFailures.translating;

import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsServerDefaults;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.web.WebHdfsFileSystem;

/** Reads any file system that Hadoop's client knows, and writes to HDFS. */
public final class HadoopStorage implements Storage {
  /** HDFS takes this argument and ignores it. */
  private static final int BUFFER_BYTES = 4096;

  private final FileSystems fileSystems;

  /** A path as Hadoop's client wants it. */
  private record Target(FileSystem fileSystem, Path path) {}

  private HadoopStorage(FileSystems fileSystems) {
    this.fileSystems = fileSystems;
  }

  /** Reads the configuration. Logging in and connecting wait for the first path. */
  public static Storage create(Map<String, String> properties, HadoopAccess access) {
    return new HadoopStorage(new FileSystems(access, properties));
  }

  /**
   * Where Hadoop takes a relative path to be, on the file system of {@code scheme://authority/}.
   */
  public static String homeDirectory(
      String root, Map<String, String> properties, HadoopAccess access) throws IOException {
    FileSystem fileSystem = new FileSystems(access, properties).at(root);
    return Locations.child(root, fileSystem.getHomeDirectory().toUri().getPath().substring(1));
  }

  @Override
  public String qualify(String path) throws IOException {
    Target target = locate(path);
    String qualified =
        Locations.child(root(target.fileSystem), target.path.toUri().getPath().substring(1));
    return qualified.startsWith("viewfs:") ? throughMountTable(qualified) : qualified;
  }

  /** Finds where a federation's path really is, by its nearest ancestor that exists. */
  private String throughMountTable(String path) throws IOException {
    Target target = locate(path);
    try {
      String real = translating(path, () -> target.fileSystem.resolvePath(target.path)).toString();
      return real.startsWith("hdfs:") ? qualify(real) : path;
    } catch (NoSuchFileException e) {
      return Locations.child(throughMountTable(Locations.parent(path)), Locations.name(path));
    }
  }

  @Override
  public Optional<FileEntry> stat(String path) throws IOException {
    Target target = locate(path);
    try {
      return Optional.of(
          entry(path, translating(path, () -> target.fileSystem.getFileStatus(target.path))));
    } catch (NoSuchFileException | NotDirectoryException e) {
      return Optional.empty();
    }
  }

  @Override
  public List<FileEntry> list(String directory) throws IOException {
    Target target = locate(directory);
    FileStatus[] children = translating(directory, () -> target.fileSystem.listStatus(target.path));
    // Hadoop lists a file as itself.
    if (children.length == 1 && children[0].getPath().depth() == target.path.depth()) {
      throw new NotDirectoryException(directory);
    }
    List<FileEntry> entries = new ArrayList<>();
    for (FileStatus child : children) {
      entries.add(entry(Locations.child(directory, child.getPath().getName()), child));
    }
    return entries;
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    Target target = locate(path);
    return RemoteStreams.reading(
        path, translating(path, () -> target.fileSystem.open(target.path)), offset);
  }

  @Override
  public boolean isBeingWritten(String path) throws IOException {
    Target target = locate(realPath(path));
    if (target.fileSystem instanceof WebHdfsFileSystem) {
      return hasUnlistedBytes(path);
    }
    // For a file in a snapshot, the NameNode would answer for the live file.
    return target.fileSystem instanceof DistributedFileSystem hdfs
        && !target.path.toUri().getPath().contains("/.snapshot/")
        && !translating(path, () -> hdfs.isFileClosed(target.path));
  }

  @Override
  public OutputStream create(String path) throws IOException {
    Target target = locate(path);
    DistributedFileSystem hdfs = writable(target);
    // The client asks for these once in any case, to learn whether transfers are encrypted.
    FsServerDefaults server = translating(path, () -> hdfs.getServerDefaults(target.path));
    short replication =
        fileSystems.sets("dfs.replication")
            ? hdfs.getDefaultReplication(target.path)
            : server.getReplication();
    long blockSize =
        fileSystems.sets("dfs.blocksize")
            ? hdfs.getDefaultBlockSize(target.path)
            : server.getBlockSize();
    return RemoteStreams.writing(
        path,
        translating(
            path,
            () ->
                hdfs.createNonRecursive(
                    target.path,
                    FsPermission.getFileDefault(),
                    // Without SYNC_BLOCK, a closed file may still be only in the DataNodes' memory.
                    EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
                    BUFFER_BYTES,
                    replication,
                    blockSize,
                    null)));
  }

  @Override
  public void makeDirectory(String path) throws IOException {
    Target target = locate(path);
    translating(path, () -> writable(target).mkdir(target.path, FsPermission.getDirDefault()));
  }

  @Override
  public Optional<DirectoryTree> tree(String path) throws IOException {
    return locate(path).fileSystem instanceof DistributedFileSystem hdfs
        ? Optional.of(new HdfsTree(this, hdfs))
        : Optional.empty();
  }

  @Override
  public void delete(String path) throws IOException {
    Target target = locate(path);
    translating(path, () -> writable(target).delete(target.path, true));
  }

  /** WebHDFS does not say that a file is open, but lists it without the block being written. */
  private boolean hasUnlistedBytes(String path) throws IOException {
    long listed = stat(path).orElseThrow(() -> new NoSuchFileException(path)).length();
    // The NameNode refuses an offset at the listed end.
    long offset = Math.max(listed - 1, 0);
    try (InputStream in = open(path, offset)) {
      return offset + in.readNBytes(2).length > listed;
    }
  }

  Path pathOf(String path) throws IOException {
    return locate(path).path;
  }

  /** Whether a path, as the user wrote it, is or holds a link of a federation's mount table. */
  boolean isMountPoint(String path) throws IOException {
    Target target = locate(path);
    return target.fileSystem instanceof ViewFileSystem view
        && Arrays.stream(view.getMountPoints())
            .map(mount -> mount.getMountedOnPath().toUri().getPath())
            .anyMatch(mount -> Locations.isWithin(mount, target.path.toUri().getPath()));
  }

  /** What is listed above a federation's mount points is really on one of its file systems. */
  private String realPath(String path) throws IOException {
    return path.startsWith("viewfs:") ? qualify(path) : path;
  }

  private Target locate(String path) throws IOException {
    int rootLength = Locations.rootLength(path);
    String within = path.substring(rootLength);
    if (within.contains(":")) {
      throw new JobException(Reason.InvalidSpec, path + ": a name on HDFS cannot hold a colon");
    }
    FileSystem fileSystem = fileSystems.at(Locations.child(path.substring(0, rootLength), ""));
    // This constructor takes the text literally. It resolves "." and "..", which may leave a slash
    // at the end, and the second call drops that.
    String resolved = new Path(null, null, "/" + within).toUri().getPath();
    if (Locations.isWithin(resolved, "/..")) {
      throw new JobException(Reason.InvalidSpec, path + " leads above the root directory");
    }
    return new Target(fileSystem, new Path(null, null, resolved));
  }

  private static DistributedFileSystem writable(Target target) {
    if (target.fileSystem instanceof DistributedFileSystem hdfs) {
      return hdfs;
    }
    throw new JobException(
        Reason.OutputRefused,
        root(target.fileSystem) + " has no atomic rename: write to hdfs:// or a local disk");
  }

  private static String root(FileSystem fileSystem) {
    String authority = fileSystem.getUri().getAuthority();
    return fileSystem.getUri().getScheme() + "://" + (authority == null ? "" : authority) + "/";
  }

  private FileEntry entry(String path, FileStatus status) throws IOException {
    return new FileEntry(
        path, status.isDirectory(), status.getLen(), status.getModificationTime(), realPath(path));
  }
}
