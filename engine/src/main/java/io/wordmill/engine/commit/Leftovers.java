package io.wordmill.engine.commit;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds work directories, and says what is known of the runs that made them. */
public final class Leftovers {
  /** Who a work directory belongs to. */
  public enum Owner {
    /** A command of this user on this machine, which is still running. */
    RUNNING,
    /** Such a command that has died, or any run whose clean-up was cut short. */
    DEAD,
    /** A command of another user or machine, or from before a reboot. It may be running. */
    ELSEWHERE,
    /** A WordCountJob or a MapReduceJob. Only its cluster knows whether the run is over. */
    CLUSTER
  }

  /** One work directory. */
  public record Leftover(String path, String run, Owner owner) {
    /**
     * Undoes or finishes a commit that was cut short, and removes the rest. A live run would then
     * fail.
     */
    public void remove(Storage storage) throws IOException {
      if (Locations.isObject(path)) {
        workPrefix(storage).remove();
      } else {
        workDirectory(storage).remove();
      }
    }

    void removeOrWarn(Storage storage, Consumer<String> warnings) throws IOException {
      if (Locations.isObject(path)) {
        workPrefix(storage).removeOrWarn(warnings);
      } else {
        workDirectory(storage).removeOrWarn(warnings);
      }
    }

    /** Whether its run has moved this output aside and has not published the new one. */
    boolean hasDisplaced(Storage storage, String output) throws IOException {
      String old = WorkDirectory.REPLACED + "/" + Locations.name(output);
      try {
        return storage.stat(Locations.child(path, old)).isPresent()
            && storage.stat(Locations.child(path, WorkDirectory.STAGED)).isPresent();
      } catch (AccessDeniedException _) {
        // Another user's. Its clean-up keeps the old output if the path is taken by then.
        return false;
      }
    }

    /** Whether the output may be as it is because this run's commit was cut short. */
    private boolean mayHaveLeftUnfinished(Storage storage, String output) throws IOException {
      if (!Locations.isObject(path)) {
        return hasDisplaced(storage, output);
      }
      Optional<WorkPrefix.Start> start = workPrefix(storage).start();
      return start.isPresent() && start.get().output().equals(Locations.name(output));
    }

    private WorkPrefix workPrefix(Storage storage) {
      return new WorkPrefix(storage.objects(path).orElseThrow(), Locations.parent(path), run);
    }

    private WorkDirectory workDirectory(Storage storage) throws IOException {
      return new WorkDirectory(storage, Locations.parent(path), run);
    }
  }

  private Leftovers() {}

  /** The work directories directly in a qualified directory, that is, of the outputs in it. */
  public static List<Leftover> find(Storage storage, String directory) throws IOException {
    List<Leftover> found = new ArrayList<>();
    for (FileEntry entry : candidates(storage, directory)) {
      if (entry.isDirectory() && isWorkDirectory(entry.name())) {
        String name = entry.name().substring(WorkDirectories.PREFIX.length());
        String run = name.replace(WorkDirectory.REMOVING, "");
        found.add(
            new Leftover(
                entry.path(), run, name.equals(run) ? LocalRuns.here().ownerOf(run) : Owner.DEAD));
      }
    }
    found.sort((a, b) -> a.path().compareTo(b.path()));
    return found;
  }

  /** The work directories whose removal may undo or finish a commit of this output. */
  public static List<Leftover> committing(Storage storage, String output) throws IOException {
    List<Leftover> found = new ArrayList<>();
    for (Leftover leftover : findVisible(storage, Locations.parent(output))) {
      if (leftover.mayHaveLeftUnfinished(storage, output)) {
        found.add(leftover);
      }
    }
    return found;
  }

  /** Like {@link #find}, but empty for a directory that is missing or that we may not list. */
  static List<Leftover> findVisible(Storage storage, String directory) throws IOException {
    try {
      return storage.stat(directory).filter(FileEntry::isDirectory).isPresent()
          ? find(storage, directory)
          : List.of();
    } catch (FileSystemException _) {
      return List.of();
    }
  }

  /** On an object store, a listing of the whole directory could take minutes. */
  private static List<FileEntry> candidates(Storage storage, String directory) throws IOException {
    Optional<ObjectStore> store = storage.objects(directory);
    if (store.isEmpty()) {
      return storage.list(directory);
    }
    List<FileEntry> found = new ArrayList<>();
    for (FileEntry entry :
        store.get().listChildren(Locations.child(directory, WorkDirectories.PREFIX))) {
      String path = entry.path().replaceFirst("/$", "");
      // SeaweedFS goes on listing a prefix for a while after its last object is deleted.
      if (isWorkDirectory(Locations.name(path))
          && !store.get().listObjects(path + "/", 1).isEmpty()) {
        found.add(new FileEntry(path, entry.isDirectory(), 0, 0));
      }
    }
    return found;
  }

  private static boolean isWorkDirectory(String name) {
    return name.startsWith(WorkDirectories.PREFIX) && name.matches("\\.[a-z0-9-]+(\\.removing)?");
  }
}
