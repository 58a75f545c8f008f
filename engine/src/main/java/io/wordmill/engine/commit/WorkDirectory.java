package io.wordmill.engine.commit;

import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * The hidden directory of one run on a file system. Only the planner makes directories, so once
 * this one is renamed or removed, no late attempt can publish anything.
 */
final class WorkDirectory {
  /** The new output, until one rename publishes it. */
  static final String STAGED = "staged";

  /** The old output, under its own name, from just before the new one is published. */
  static final String REPLACED = "replaced";

  /** Added to the directory's name while it is being removed. */
  static final String REMOVING = ".removing";

  private final Storage storage;
  private final DirectoryTree tree;
  private final String parent;
  private final String run;
  private final String path;

  WorkDirectory(Storage storage, String parent, String run) throws IOException {
    this.storage = storage;
    this.parent = parent;
    this.run = run;
    this.path = Locations.child(parent, WorkDirectories.PREFIX + run);
    this.tree =
        storage
            .tree(path)
            .orElseThrow(
                () ->
                    new JobException(
                        Reason.OutputRefused,
                        "the output cannot be under "
                            + parent
                            + ", a store without atomic rename: write to HDFS, a file system or s3://"));
  }

  DirectoryTree tree() {
    return tree;
  }

  String path() {
    return path;
  }

  String resolve(String name) {
    return Locations.child(path, name);
  }

  boolean exists() throws IOException {
    return exists(path);
  }

  void create(boolean isPrivate) throws IOException {
    makeDirectories(parent);
    if (isPrivate) {
      tree.makePrivateDirectory(path);
    } else {
      storage.makeDirectory(path);
    }
    storage.makeDirectory(resolve(STAGED));
    storage.makeDirectory(resolve(Committer.REDUCED));
    storage.makeDirectory(resolve(REPLACED));
  }

  /** Puts back an old output that a failed commit moved, and removes everything else. */
  void remove() throws IOException {
    // Twice at most, when an earlier removal was cut short and a late planner has been here since.
    do {
      try {
        tree.rename(path, path + REMOVING);
      } catch (NoSuchFileException _) {
        // Already renamed, or gone.
      }
      removeFenced(path + REMOVING);
    } while (exists());
  }

  void removeOrWarn(Consumer<String> warnings) {
    try {
      remove();
    } catch (IOException | JobException e) {
      warnings.accept(
          "left %s behind (%s). Once that is fixed, wordmill clean puts back an old output that was not replaced, and removes the rest"
              .formatted(presentPath(), Failure.of(e).message()));
    }
  }

  private void removeFenced(String fenced) throws IOException {
    // Only the commit takes the staged output away.
    String staged = Locations.child(fenced, STAGED);
    if (exists(staged)) {
      try {
        for (FileEntry old : storage.list(Locations.child(fenced, REPLACED))) {
          putBack(old);
        }
      } catch (NoSuchFileException _) {
        // Another attempt has put it back, or the planner never got that far.
      }
      // First, so that a half-deleted old output is never put back.
      storage.delete(staged);
    }
    storage.delete(fenced);
  }

  private void putBack(FileEntry old) throws IOException {
    String output = Locations.child(parent, old.name());
    // A late planner makes the staged directory again, even after the commit.
    if (Summary.readIfOf(run, storage, output).isPresent()) {
      return;
    }
    // Scripts often start with mkdir -p of the output.
    tree.deleteIfEmpty(output);
    if (!tree.rename(old.path(), output) && exists(old.path())) {
      throw new JobException(
          Reason.OutputExists,
          "the old output is kept in %s, because something else is now at %s: move or delete one of the two"
              .formatted(old.path(), output));
    }
  }

  private String presentPath() {
    try {
      return exists(path + REMOVING) ? path + REMOVING : path;
    } catch (IOException | JobException _) {
      return path;
    }
  }

  private boolean exists(String file) throws IOException {
    return storage.stat(file).isPresent();
  }

  private void makeDirectories(String directory) throws IOException {
    Optional<FileEntry> found = storage.stat(directory);
    if (found.isEmpty()) {
      makeDirectories(Locations.parent(directory));
      storage.makeDirectory(directory);
    } else if (!found.get().isDirectory()) {
      throw new JobException(
          Reason.OutputRefused,
          "the output cannot be under " + directory + ", which is a file: choose another path");
    }
  }

  /** A name that only one attempt writes to, for a file that it will publish. */
  static String attemptName(String file) {
    return "attempt-"
        + file.replace('/', '-')
        + "-"
        + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
