package io.wordmill.engine.commit;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The hidden directory of one run. Only the planner makes directories, so once this one is renamed
 * or removed, no late attempt can publish anything.
 */
public final class WorkDirectory {
  /** The new output, until one rename publishes it. */
  static final String STAGED = "staged";

  /** A file for each reducer that has finished. */
  public static final String REDUCED = "reduced";

  /** The old output, under its own name, from just before the new one is published. */
  static final String REPLACED = "replaced";

  /** Added to the directory's name while it is being removed. */
  static final String REMOVING = ".removing";

  /** Writes the content of a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** A file under a name that no other attempt uses, on its way to a shared name. */
  public record Attempt(Storage storage, String ownPath, String target) {
    public OutputStream create() throws IOException {
      return storage.create(ownPath);
    }

    /** Call once the stream is closed. If another attempt was first, its file stays. */
    public void publish() throws IOException {
      storage.publish(ownPath, target);
    }
  }

  private final Storage storage;
  private final String path;
  private final boolean isShared;

  private WorkDirectory(Storage storage, String path, boolean isShared) {
    this.storage = storage;
    this.path = path;
    this.isShared = isShared;
  }

  /** For the tasks of a cluster, whose attempts may overlap. */
  public static WorkDirectory shared(Storage storage, String path) {
    return new WorkDirectory(storage, path, true);
  }

  /** For one process alone, which can write its files in place. */
  public static WorkDirectory exclusive(Storage storage, String path) {
    return new WorkDirectory(storage, path, false);
  }

  public static String stagedPart(int partition, Compression compression) {
    return STAGED + "/" + OutputDirectory.partName(partition, compression);
  }

  public String path() {
    return path;
  }

  public String resolve(String name) {
    return Locations.child(path, name);
  }

  public boolean exists() throws IOException {
    return storage.stat(path).isPresent();
  }

  public boolean has(String name) throws IOException {
    return storage.stat(resolve(name)).isPresent();
  }

  public void create() throws IOException {
    makeDirectories(Locations.parent(path));
    storage.makeDirectory(path);
    storage.makeDirectory(resolve(STAGED));
    storage.makeDirectory(resolve(REDUCED));
    storage.makeDirectory(resolve(REPLACED));
  }

  /** Attempts stay out of the staged output, since renaming that would not stop their writes. */
  public Attempt attempt(String name) {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    String ownName = "attempt-" + name.replace('/', '-') + "-" + unique;
    return new Attempt(storage, resolve(ownName), resolve(name));
  }

  /** Writes a file and publishes it, unless another attempt was first. */
  public void publish(String name, Content content) throws IOException {
    Attempt attempt = attempt(name);
    try (OutputStream out = isShared ? attempt.create() : storage.create(attempt.target())) {
      content.writeTo(out);
    }
    if (isShared) {
      attempt.publish();
    }
  }

  /** Puts back an old output that a failed commit moved, and removes everything else. */
  public void remove() throws IOException {
    // Twice at most, when an earlier removal was cut short and a late planner has been here since.
    do {
      try {
        storage.publish(path, path + REMOVING);
      } catch (NoSuchFileException _) {
        // Already renamed, or gone.
      }
      removeFenced(path + REMOVING);
    } while (exists());
  }

  private void removeFenced(String fenced) throws IOException {
    String staged = Locations.child(fenced, STAGED);
    if (storage.stat(staged).isPresent()) {
      try {
        for (FileEntry old : storage.list(Locations.child(fenced, REPLACED))) {
          storage.publish(old.path(), Locations.child(Locations.parent(path), old.name()));
        }
      } catch (NoSuchFileException _) {
        // Another attempt has put it back, or the planner never got that far.
      }
      // First, so that a half-deleted old output is never put back.
      storage.delete(staged);
    }
    storage.delete(fenced);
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
}
