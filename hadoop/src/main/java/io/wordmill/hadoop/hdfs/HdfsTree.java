package io.wordmill.hadoop.hdfs;

import static io.wordmill.hadoop.hdfs.HadoopFailures.translating;

import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Permissions;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.QuotaUsage;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.ErasureCodingPolicy;
import org.apache.hadoop.hdfs.protocol.SystemErasureCodingPolicies;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/** Renames, permissions and storage policies on one HDFS. */
record HdfsTree(HadoopStorage storage, DistributedFileSystem hdfs) implements DirectoryTree {
  @FunctionalInterface
  private interface Change {
    void apply(Path path) throws IOException;
  }

  @Override
  public boolean rename(String source, String target) throws IOException {
    try {
      // This is FileContext's rename. The one without options moves into an existing directory.
      hdfs.rename(storage.pathOf(source), storage.pathOf(target), Options.Rename.NONE);
      return true;
    } catch (IOException e) {
      IOException failure = HadoopFailures.translate(source, e);
      // A target of the other kind, file or directory, is refused with a plain IOException.
      if (failure instanceof FileAlreadyExistsException
          || String.valueOf(e.getMessage()).contains("must both be directories")) {
        return false;
      }
      throw failure;
    }
  }

  @Override
  public void makePrivateDirectory(String path) throws IOException {
    change(path, directory -> hdfs.mkdir(directory, new FsPermission("700")));
  }

  @Override
  public void deleteIfEmpty(String directory) throws IOException {
    // HDFS would delete a file as well, and check permissions before it looks for entries.
    if (storage.stat(directory).filter(FileEntry::isDirectory).isPresent()
        && storage.list(directory).isEmpty()) {
      try {
        hdfs.delete(storage.pathOf(directory), false);
      } catch (IOException e) {
        IOException error =
            e instanceof RemoteException remote ? remote.unwrapRemoteException() : e;
        if (!(error instanceof PathIsNotEmptyDirectoryException)) {
          throw HadoopFailures.translate(directory, e);
        }
      }
    }
  }

  @Override
  public Optional<String> obstacleToReplacing(String directory) throws IOException {
    if (storage.isMountPoint(directory)) {
      return Optional.of("is a mount point");
    }
    Path path = storage.pathOf(storage.qualify(directory));
    return translating(directory, () -> obstacle(path));
  }

  private Optional<String> obstacle(Path path) throws IOException {
    FileStatus status = hdfs.getFileStatus(path);
    if (status.isSnapshotEnabled()) {
      return Optional.of("has snapshots enabled");
    }
    if (status.isEncrypted() && new Path(hdfs.getEZForPath(path).getPath()).equals(path)) {
      return Optional.of("is the root of an encryption zone");
    }
    try {
      hdfs.access(path, FsAction.WRITE);
    } catch (AccessControlException _) {
      // HDFS would move it, but never let this user delete it.
      return Optional.of("is read-only for this user");
    }
    QuotaUsage usage = hdfs.getQuotaUsage(path);
    return usage.getQuota() >= 0 || usage.getSpaceQuota() >= 0 || usage.isTypeQuotaSet()
        ? Optional.of("has a quota")
        : Optional.empty();
  }

  @Override
  public Permissions permissions(String path) throws IOException {
    Path file = storage.pathOf(path);
    FileStatus status = translating(path, () -> hdfs.getFileStatus(file));
    Map<String, Integer> acl = new HashMap<>();
    if (status.hasAcl()) {
      for (AclEntry entry : translating(path, () -> hdfs.getAclStatus(file)).getEntries()) {
        String text = entry.toStringStable();
        acl.put(text.substring(0, text.lastIndexOf(':') + 1), bitsOf(entry.getPermission()));
      }
    }
    return Permissions.of(
        status.getOwner(), status.getGroup(), status.getPermission().toShort(), acl);
  }

  /** No step undoes part of the result, since another attempt may commit between any two. */
  @Override
  public void setPermissions(String path, Permissions wanted) throws IOException {
    Permissions present = permissions(path);
    if (wanted.defaultAcl().isEmpty() && !present.defaultAcl().isEmpty()) {
      change(path, hdfs::removeDefaultAcl);
    }
    // A site may have ACLs turned off, so a plain mode makes no such call.
    if (!present.accessAcl().equals(wanted.accessAcl()) || !wanted.defaultAcl().isEmpty()) {
      List<AclEntry> acl =
          wanted.entries().entrySet().stream()
              .map(entry -> entry.getKey() + actionOf(entry.getValue()).SYMBOL)
              .map(text -> AclEntry.parseAclEntry(text, true))
              .toList();
      change(path, file -> hdfs.setAcl(file, acl));
    }
    change(path, file -> hdfs.setPermission(file, new FsPermission((short) wanted.mode())));
  }

  @Override
  public void trySetOwner(String path, String owner, String group) throws IOException {
    try {
      change(path, file -> hdfs.setOwner(file, null, group));
      change(path, file -> hdfs.setOwner(file, owner, null));
    } catch (AccessDeniedException _) {
      // Not a member of the group, or not the superuser.
    }
  }

  @Override
  public void copyStoragePolicies(String source, String target) throws IOException {
    Path from = storage.pathOf(source);
    change(
        target,
        to -> {
          String policy = hdfs.getStoragePolicy(from).getName();
          if (!policy.equals(hdfs.getStoragePolicy(to).getName())) {
            hdfs.setStoragePolicy(to, policy);
          }
          String coding = erasureCoding(from);
          if (!coding.equals(erasureCoding(to))) {
            hdfs.setErasureCodingPolicy(to, coding);
          }
        });
  }

  /** Plain replication has a policy's name too, which overrides a parent's erasure coding. */
  private String erasureCoding(Path directory) throws IOException {
    ErasureCodingPolicy policy =
        hdfs.getFileStatus(directory).isErasureCoded()
            ? hdfs.getErasureCodingPolicy(directory)
            : null;
    return Objects.requireNonNullElse(policy, SystemErasureCodingPolicies.getReplicationPolicy())
        .getName();
  }

  private static int bitsOf(FsAction action) {
    return new FsPermission(FsAction.NONE, FsAction.NONE, action).toShort();
  }

  private static FsAction actionOf(int bits) {
    return new FsPermission((short) bits).getOtherAction();
  }

  private void change(String path, Change change) throws IOException {
    try {
      change.apply(storage.pathOf(path));
    } catch (IOException e) {
      throw HadoopFailures.translate(path, e);
    }
  }
}
