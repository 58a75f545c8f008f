package io.wordmill.engine.commit;

import static io.wordmill.engine.commit.WorkDirectory.REPLACED;
import static io.wordmill.engine.commit.WorkDirectory.STAGED;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Publishes a run's staged output. Any number of attempts may do so, together or in turn. */
public final class Commit {
  private final Storage storage;
  private final WorkDirectory work;
  private final OutputDirectory output;

  public Commit(Storage storage, WorkDirectory work, OutputDirectory output) {
    this.storage = storage;
    this.work = work;
    this.output = output;
  }

  /** Returns the size of the staged parts, which must all be there. */
  public long stagedBytes(int partitions) throws IOException {
    int parts = 0;
    long bytes = 0;
    for (FileEntry file : storage.list(work.resolve(STAGED))) {
      if (file.name().startsWith("part-")) {
        parts++;
        bytes += file.length();
      }
    }
    if (parts != partitions) {
      throw new JobException(
          Reason.WorkDirectoryLost,
          "part files were removed from " + work.path() + " while the job ran: run it again");
    }
    return bytes;
  }

  /**
   * Makes the output appear. Only the output that the run was planned against is replaced, so of
   * two jobs with one path, exactly one wins.
   */
  public void publish(Summary summary, String plannedFingerprint) throws IOException {
    work.publish(STAGED + "/" + Summary.FILE, summary::write);
    work.publish(STAGED + "/" + OutputDirectory.SUCCESS, _ -> {});
    if (!plannedFingerprint.equals(OutputDirectory.ABSENT)) {
      moveOldOutputAside(plannedFingerprint);
    }
    if (!storage.publish(work.resolve(STAGED), output.path())) {
      throw output.takenByAnother();
    }
  }

  private void moveOldOutputAside(String planned) throws IOException {
    String aside = Locations.child(work.resolve(REPLACED), Locations.name(output.path()));
    String current = output.fingerprint();
    if (current.equals(planned)) {
      try {
        storage.publish(output.path(), aside);
      } catch (NoSuchFileException _) {
        // Another attempt moved it first.
      }
    } else if (!current.equals(OutputDirectory.ABSENT)) {
      throw output.takenByAnother();
    }
    // Another job may have committed between the look and the move.
    String moved = output.fingerprint(aside);
    if (!moved.equals(planned) && !moved.equals(OutputDirectory.ABSENT)) {
      storage.publish(aside, output.path());
      throw output.takenByAnother();
    }
  }
}
