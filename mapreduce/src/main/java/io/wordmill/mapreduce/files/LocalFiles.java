package io.wordmill.mapreduce.files;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system. Without libhadoop, the original starts {@code chmod} or {@code ls}
 * for nearly every file; this one asks the operating system directly.
 */
public final class LocalFiles extends LocalFileSystem {
  private static final Set<String> CACHED_NAMES = ConcurrentHashMap.newKeySet();

  public LocalFiles() {
    super(new Raw());
  }

  /** Makes it the file system of {@code file:} paths, in every configuration of this JVM. */
  public static void install() {
    Configuration.addDefaultResource("wordmill-default.xml");
  }

  /**
   * A task's relative paths start where its driver's do, except for this name from the distributed
   * cache, which is in the JVM's own working directory.
   */
  public static void addCachedName(String name) {
    CACHED_NAMES.add(name);
  }

  static final class Raw extends RawLocalFileSystem {
    private static final String MODE = "unix:mode";
    private static final int PERMISSION_BITS = 01777;

    @Override
    public File pathToFile(Path path) {
      if (!path.isAbsolute() && CACHED_NAMES.contains(path.toString().split("/", 2)[0])) {
        return new File(path.toString()).getAbsoluteFile();
      }
      return super.pathToFile(path);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Files.setAttribute(pathToFile(path).toPath(), MODE, (int) permission.toShort());
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus status = super.getFileStatus(path);
      Map<String, Object> unix;
      try {
        unix = Files.readAttributes(pathToFile(path).toPath(), MODE + ",owner,group");
      } catch (NoSuchFileException _) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      return new FileStatus(
          status.getLen(),
          status.isDirectory(),
          status.getReplication(),
          status.getBlockSize(),
          status.getModificationTime(),
          status.getAccessTime(),
          new FsPermission((int) requireNonNull(unix.get("mode")) & PERMISSION_BITS),
          String.valueOf(unix.get("owner")),
          String.valueOf(unix.get("group")),
          status.getPath());
    }
  }
}
