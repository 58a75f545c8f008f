package io.wordmill.engine.commit;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;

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
    /** A WordCountJob. Only its cluster knows whether the run is over. */
    CLUSTER
  }

  /** One work directory, and when its own entries last changed, in milliseconds since the epoch. */
  public record Leftover(String path, String run, Owner owner, long modified) {
    /** Puts back an old output that it holds, and removes the rest. A live run would then fail. */
    public void remove(Storage storage) throws IOException {
      workDirectory(storage).remove();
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

    WorkDirectory workDirectory(Storage storage) throws IOException {
      return new WorkDirectory(storage, Locations.parent(path), run);
    }
  }

  private Leftovers() {}

  /** The work directories directly in a qualified directory, that is, of the outputs in it. */
  public static List<Leftover> find(Storage storage, String directory) throws IOException {
    List<Leftover> found = new ArrayList<>();
    for (FileEntry entry : storage.list(directory)) {
      if (entry.isDirectory() && isWorkDirectory(entry.name())) {
        String name = entry.name().substring(WorkDirectories.PREFIX.length());
        String run = name.replace(WorkDirectory.REMOVING, "");
        found.add(
            new Leftover(
                entry.path(),
                run,
                name.equals(run) ? LocalRuns.here().ownerOf(run) : Owner.DEAD,
                entry.modified()));
      }
    }
    found.sort((a, b) -> a.path().compareTo(b.path()));
    return found;
  }

  /** The work directories that hold the old output of this path, after an unfinished commit. */
  public static List<Leftover> displacing(Storage storage, String output) throws IOException {
    List<Leftover> found = new ArrayList<>();
    for (Leftover leftover : findVisible(storage, Locations.parent(output))) {
      if (leftover.hasDisplaced(storage, output)) {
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

  private static boolean isWorkDirectory(String name) {
    return name.startsWith(WorkDirectories.PREFIX) && name.matches("\\.[a-z0-9-]+(\\.removing)?");
  }
}
