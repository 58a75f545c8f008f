package io.wordmill.engine.storage;

import static io.wordmill.engine.storage.LocalStorage.toPath;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Renames and permissions on local disk. Owners and groups are numbers.
 *
 * @param mountTable a file in the format of Linux's mountinfo; other systems have none
 */
record LocalTree(Path mountTable) implements DirectoryTree {
  private static final boolean HAS_POSIX_ACLS = "Linux".equals(System.getProperty("os.name"));

  @Override
  public boolean rename(String source, String target) throws IOException {
    Path from = toPath(source);
    Path to = toPath(target);
    try {
      if (Files.isDirectory(from)) {
        // The kernel never renames onto a directory that has entries.
        Files.move(from, to);
      } else {
        // A rename would replace a file that appeared just now; a link cannot.
        Files.createLink(to, from);
        Files.deleteIfExists(from);
      }
      return true;
    } catch (FileSystemException e) {
      if (Files.exists(to, NOFOLLOW_LINKS)) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public void makePrivateDirectory(String path) throws IOException {
    LocalStorage.makeDirectory(
        toPath(path),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  @Override
  public void deleteIfEmpty(String directory) throws IOException {
    try {
      if (Files.isDirectory(toPath(directory), NOFOLLOW_LINKS)) {
        Files.deleteIfExists(toPath(directory));
      }
    } catch (DirectoryNotEmptyException _) {
      // It stays.
    }
  }

  @Override
  public Optional<String> obstacleToReplacing(String directory) throws IOException {
    Path path = toPath(directory).toRealPath();
    if (isMounted(path)) {
      return Optional.of("is a mount point or a subvolume, holds one, or is mounted elsewhere");
    }
    // Moving a directory rewrites its entry "..".
    return Files.isWritable(path) ? Optional.empty() : Optional.of("is read-only for this user");
  }

  @Override
  public Permissions permissions(String path) throws IOException {
    Path file = toPath(path);
    Map<String, Object> unix = Files.readAttributes(file, "unix:uid,gid,mode");
    Map<String, Integer> acl = new HashMap<>();
    if (HAS_POSIX_ACLS) {
      acl.putAll(LinuxAcls.read(file, false));
      acl.putAll(LinuxAcls.read(file, true));
    }
    int mode = (Integer) requireNonNull(unix.get("mode"));
    return Permissions.of(
        String.valueOf(unix.get("uid")), String.valueOf(unix.get("gid")), mode, acl);
  }

  /** Sets only what differs: a change by a user outside the directory's group clears setgid. */
  @Override
  public void setPermissions(String path, Permissions wanted) throws IOException {
    Permissions present = permissions(path);
    if (!present.accessAcl().equals(wanted.accessAcl())) {
      LinuxAcls.write(toPath(path), false, wanted.accessAcl());
    }
    if (!present.defaultAcl().equals(wanted.defaultAcl())) {
      LinuxAcls.write(toPath(path), true, wanted.defaultAcl());
    }
    if (permissions(path).mode() != wanted.mode()) {
      Files.setAttribute(toPath(path), "unix:mode", wanted.mode());
    }
  }

  @Override
  public void trySetOwner(String path, String owner, String group) throws IOException {
    try {
      Files.setAttribute(toPath(path), "unix:gid", Integer.valueOf(group), NOFOLLOW_LINKS);
      Files.setAttribute(toPath(path), "unix:uid", Integer.valueOf(owner), NOFOLLOW_LINKS);
    } catch (NoSuchFileException e) {
      throw e;
    } catch (FileSystemException _) {
      // "Operation not permitted" has no exception type of its own.
    }
  }

  @Override
  public void copyStoragePolicies(String source, String target) {}

  /** A bind mount may have its parent's device, so only the table shows it. */
  private boolean isMounted(Path directory) throws IOException {
    if (Files.exists(mountTable)) {
      for (String line : new String(Files.readAllBytes(mountTable), UTF_8).split("\n", 0)) {
        String[] fields = line.split(" ", -1);
        // The table writes blanks and backslashes as octal escapes, like Java's.
        String source = fields[3].translateEscapes();
        String mountPoint = fields[4].translateEscapes();
        // Names are compared first, since a look at a dead network mount would hang.
        if (Locations.isWithin(mountPoint, directory.toString())
            || (source.endsWith("/" + directory.getFileName()) && shows(mountPoint, directory))) {
          return true;
        }
      }
    }
    return !Files.getAttribute(directory, "unix:dev")
        .equals(Files.getAttribute(directory.resolve(".."), "unix:dev"));
  }

  private static boolean shows(String mountPoint, Path directory) throws IOException {
    return Files.exists(Path.of(mountPoint)) && Files.isSameFile(Path.of(mountPoint), directory);
  }
}
