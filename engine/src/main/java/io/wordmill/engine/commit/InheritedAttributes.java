package io.wordmill.engine.commit;

import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Permissions;
import io.wordmill.engine.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives the staged output the permissions and storage policies of the one that it replaces. The
 * work directory is private meanwhile, so no step on the way lets anyone in.
 */
final class InheritedAttributes {
  /** Words move between parts when their number changes, so all parts count as one file. */
  private static final String ANY_PART = "part";

  private final Storage storage;
  private final DirectoryTree tree;
  private final WorkDirectory work;
  private final OutputDirectory output;
  private final String staged;

  InheritedAttributes(Storage storage, WorkDirectory work, OutputDirectory output) {
    this.storage = storage;
    this.tree = work.tree();
    this.work = work;
    this.output = output;
    this.staged = work.resolve(WorkDirectory.STAGED);
  }

  /** Before counting: sets what must precede the first write, and refuses what cannot be kept. */
  void prepare() throws IOException {
    // Attempts write their parts in the work directory. It comes second, or staged would seem to
    // have the policies already, and lose them when it moves.
    tree.copyStoragePolicies(output.path(), staged);
    tree.copyStoragePolicies(output.path(), work.path());

    Permissions old = tree.permissions(output.path());
    String newOwner = copyToDirectory(old).owner();
    // Parts then start with the group and the ACL that they would get in the old directory.
    apply(old.privateTo(tree.permissions(work.path()).owner()), work.path());
    Permissions parent = tree.permissions(Locations.parent(output.path()));
    // A superuser, whom the sticky bit does not stop, has just kept the old owner.
    if (parent.isSticky() && !newOwner.equals(old.owner()) && !newOwner.equals(parent.owner())) {
      throw output.refused(
          "is another user's, in a directory with the sticky bit, so it cannot be moved: choose another path");
    }
  }

  /** At the commit, since permissions may have changed while the job ran. */
  void copy() throws IOException {
    copyToDirectory(tree.permissions(output.path()));
    Map<String, Permissions> oldFiles = new HashMap<>();
    for (FileEntry file : storage.list(output.path())) {
      oldFiles.merge(kind(file), tree.permissions(file.path()), Permissions::intersect);
    }
    for (FileEntry file : storage.list(staged)) {
      Permissions old = oldFiles.getOrDefault(kind(file), oldFiles.get(ANY_PART));
      if (old != null) {
        apply(old, file.path());
      }
    }
  }

  private Permissions copyToDirectory(Permissions old) throws IOException {
    apply(old, staged);
    Permissions kept = tree.permissions(staged);
    if (!kept.hasSameModeAndAcl(old)) {
      throw output.refused(
          "has permissions for the group "
              + old.group()
              + " that this user cannot give to the new output: run as a member of that group, change the group, or choose another path");
    }
    return kept;
  }

  private void apply(Permissions old, String path) throws IOException {
    Permissions present = tree.permissions(path);
    if (!present.owner().equals(old.owner()) || !present.group().equals(old.group())) {
      tree.trySetOwner(path, old.owner(), old.group());
      present = tree.permissions(path);
    }
    Permissions wanted = old.forGroup(present.group());
    if (!present.hasSameModeAndAcl(wanted)) {
      tree.setPermissions(path, wanted);
    }
  }

  private static String kind(FileEntry file) {
    return OutputDirectory.isPart(file.name()) ? ANY_PART : file.name();
  }
}
