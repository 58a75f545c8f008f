package io.wordmill.engine.storage;

import java.io.IOException;
import java.util.Optional;

/**
 * What a file system has and an object store lacks: atomic rename, and directories with attributes
 * of their own. Failures are those of {@link Storage}.
 */
public interface DirectoryTree {
  /**
   * Atomically renames a file or a directory, unless the target exists.
   *
   * @return false, with nothing changed, if the target exists
   */
  boolean rename(String source, String target) throws IOException;

  /** Like {@link Storage#makeDirectory}, but closed to everyone except its owner from the start. */
  void makePrivateDirectory(String path) throws IOException;

  /** Removes a directory, unless it has entries at that moment. */
  void deleteIfEmpty(String directory) throws IOException;

  /**
   * Why a rename cannot replace this directory, or would lose something that belongs to it.
   *
   * @param directory need not be qualified, since only the user's spelling may show a mount point
   * @return a predicate of the directory, such as "is a mount point"
   */
  Optional<String> obstacleToReplacing(String directory) throws IOException;

  Permissions permissions(String path) throws IOException;

  /** Sets the mode and the ACL, but not the owner or the group. */
  void setPermissions(String path, Permissions permissions) throws IOException;

  /** Sets the group and then the owner, each only if this user is allowed to. */
  void trySetOwner(String path, String owner, String group) throws IOException;

  /** Has new files in the target stored like those in the source, where that is a choice. */
  void copyStoragePolicies(String source, String target) throws IOException;
}
