package io.wordmill.engine.commit;

import static io.wordmill.engine.commit.OutputDirectory.ABSENT;
import static io.wordmill.engine.commit.WorkDirectory.REPLACED;
import static io.wordmill.engine.commit.WorkDirectory.STAGED;

import io.wordmill.engine.commit.Leftovers.Leftover;
import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Commits on a file system: a rename publishes each file, and one more the whole output. */
final class RenameCommitter implements Committer {
  private final Storage storage;
  private final OutputDirectory output;
  private final String run;
  private final boolean hasConcurrentAttempts;
  private final WorkDirectory work;
  private final DirectoryTree tree;
  private final InheritedAttributes attributes;

  RenameCommitter(
      Storage storage, OutputDirectory output, String run, boolean hasConcurrentAttempts)
      throws IOException {
    this.storage = storage;
    this.output = output;
    this.run = run;
    this.hasConcurrentAttempts = hasConcurrentAttempts;
    this.work = new WorkDirectory(storage, Locations.parent(output.path()), run);
    this.tree = work.tree();
    this.attributes = new InheritedAttributes(storage, work, output);
  }

  @Override
  public boolean checkOutput(boolean overwrite, Consumer<String> warnings) throws IOException {
    List<Leftover> others = otherRuns();
    for (Leftover other : others) {
      if (other.owner() == Leftovers.Owner.DEAD) {
        other.removeOrWarn(storage, warnings);
      }
    }
    if (!output.check(overwrite)) {
      refuseIfDisplacedBy(others);
      return false;
    }
    // A file is refused later, as what it is.
    Optional<String> obstacle =
        storage.stat(output.path()).filter(FileEntry::isDirectory).isPresent()
            ? tree.obstacleToReplacing(output.given())
            : Optional.empty();
    if (obstacle.isPresent()) {
      throw output.refused(
          obstacle.get()
              + ", so it is never overwritten: choose another path, such as one inside it");
    }
    return true;
  }

  @Override
  public void begin(String replaced) throws IOException {
    boolean replaces = !replaced.equals(ABSENT);
    work.create(replaces);
    if (replaces) {
      attributes.prepare();
    }
  }

  @Override
  public boolean hasBegun() throws IOException {
    return work.exists();
  }

  @Override
  public String workPath() {
    return work.path();
  }

  @Override
  public String resolve(String name) {
    return work.resolve(name);
  }

  @Override
  public boolean has(String name) throws IOException {
    return storage.stat(resolve(name)).isPresent();
  }

  @Override
  public void write(String name, Content content) throws IOException {
    PendingFile file = new RenamedFile(name);
    try (OutputStream out = file.create()) {
      content.writeTo(out);
    }
    file.publish();
  }

  @Override
  public int reports() throws IOException {
    return storage.list(resolve(REDUCED)).size();
  }

  @Override
  public PendingFile newPart(int partition, String extension) {
    return new RenamedFile(STAGED + "/" + OutputDirectory.partName(partition, extension));
  }

  @Override
  public long stagedBytes(int partitions) throws IOException {
    int parts = 0;
    long bytes = 0;
    for (FileEntry file : storage.list(resolve(STAGED))) {
      if (OutputDirectory.isPart(file.name())) {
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

  @Override
  public void commit(Summary summary, String replaced) throws IOException {
    write(STAGED + "/" + Summary.FILE, summary::write);
    write(STAGED + "/" + OutputDirectory.SUCCESS, _ -> {});
    if (!replaced.equals(ABSENT)) {
      displaceOldOutput(replaced);
    }
    try {
      if (!tree.rename(resolve(STAGED), output.path()) && !isCommitted()) {
        throw output.takenByAnother();
      }
    } catch (IOException e) {
      // The rename may have happened, and only its reply been lost.
      if (!isCommitted()) {
        throw e;
      }
    }
  }

  @Override
  public Optional<Summary> committed() throws IOException {
    return Summary.readIfOf(run, storage, output.path());
  }

  @Override
  public void cleanUp(Runnable heartbeat) throws IOException {
    work.remove();
  }

  @Override
  public void cleanUpOrWarn(Consumer<String> warnings) {
    work.removeOrWarn(warnings);
  }

  private boolean isCommitted() throws IOException {
    try {
      return committed().isPresent();
    } catch (IOException e) {
      throw new IOException(
          "cannot tell whether %s was committed (%s): it was if its %s names the run %s"
              .formatted(output.path(), Failure.of(e).message(), Summary.FILE, run),
          e);
    }
  }

  private void displaceOldOutput(String planned) throws IOException {
    String aside = Locations.child(resolve(REPLACED), Locations.name(output.path()));
    String current = output.fingerprint();
    if (current.equals(planned)) {
      try {
        // Before the move, so that no attempt finds the old output moved and this not yet done.
        attributes.copy();
        tree.rename(output.path(), aside);
      } catch (NoSuchFileException e) {
        // Expected only if another attempt or job has moved it first.
        if (output.fingerprint().equals(planned)) {
          throw e;
        }
      }
    } else if (!current.equals(ABSENT)) {
      throw output.takenByAnother();
    }
    String moved = output.fingerprint(aside);
    if (moved.equals(ABSENT)) {
      refuseIfDisplacedBy(otherRuns());
    } else if (!moved.equals(planned)) {
      // Another job committed between the check and the move.
      tree.rename(aside, output.path());
      throw output.takenByAnother();
    }
  }

  private List<Leftover> otherRuns() throws IOException {
    return Leftovers.findVisible(storage, Locations.parent(output.path())).stream()
        .filter(other -> !other.run().equals(run))
        .toList();
  }

  /** The path is not free while another run is between the two renames of its overwrite. */
  private void refuseIfDisplacedBy(List<Leftover> others) throws IOException {
    for (Leftover other : others) {
      if (other.hasDisplaced(storage, output.path())) {
        throw new JobException(
            Reason.OutputExists,
            "output %s is being replaced by another run. If that has died, put the old output back with: wordmill clean %s"
                .formatted(output.path(), other.path()));
      }
    }
  }

  /** Attempts write outside the staged output, since renaming that would not stop their writes. */
  private final class RenamedFile implements PendingFile {
    private final String target;
    private final String ownPath;

    RenamedFile(String name) {
      target = resolve(name);
      ownPath = hasConcurrentAttempts ? resolve(WorkDirectory.attemptName(name)) : target;
    }

    @Override
    public OutputStream create() throws IOException {
      return storage.create(ownPath);
    }

    @Override
    public void publish() throws IOException {
      if (hasConcurrentAttempts) {
        tree.rename(ownPath, target);
      }
    }
  }
}
