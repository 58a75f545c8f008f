package io.wordmill.engine.commit;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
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
    /** A command of another user or machine. Only its age can suggest that it has died. */
    ELSEWHERE,
    /** A WordCountJob. Only its cluster knows whether the run is over. */
    CLUSTER
  }

  /** One work directory, and when its own entries last changed, in milliseconds since the epoch. */
  public record Leftover(String path, String run, Owner owner, long modified) {
    /** Puts back an old output that it holds, and removes the rest. A live run would then fail. */
    public void remove(Storage storage) throws IOException {
      WorkDirectory.shared(
              storage, Locations.child(Locations.parent(path), WorkDirectories.PREFIX + run))
          .remove();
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
                name.equals(run) ? LocalRuns.ownerOf(run) : Owner.DEAD,
                entry.modified()));
      }
    }
    found.sort((a, b) -> a.path().compareTo(b.path()));
    return found;
  }

  /** Removes what is known to be dead. That is a courtesy, so what cannot be removed is left. */
  public static void removeDead(Storage storage, String directory) throws IOException {
    try {
      if (storage.stat(directory).filter(FileEntry::isDirectory).isPresent()) {
        for (Leftover leftover : find(storage, directory)) {
          if (leftover.owner() == Owner.DEAD) {
            leftover.remove(storage);
          }
        }
      }
    } catch (FileSystemException _) {
      // Another user's, or a directory that we may write to but not list.
    }
  }

  private static boolean isWorkDirectory(String name) {
    return name.startsWith(WorkDirectories.PREFIX) && name.matches("\\.[a-z0-9-]+(\\.removing)?");
  }
}
