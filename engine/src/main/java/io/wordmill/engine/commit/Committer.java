package io.wordmill.engine.commit;

import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.engine.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How one run shares files between its tasks and makes its output appear, whole and exactly once.
 * Any number of attempts may call each method, together or in turn.
 */
public interface Committer {
  /** Holds a file for each reducer that has finished. */
  String REDUCED = "reduced";

  /** Writes the content of a file. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** For the tasks of a cluster, whose attempts may overlap. */
  static Committer forTasks(Storage storage, OutputDirectory output, String run)
      throws IOException {
    return of(storage, output, run, true);
  }

  /** For one process alone, which can write its files in place. */
  static Committer forOneProcess(Storage storage, OutputDirectory output, String run)
      throws IOException {
    return of(storage, output, run, false);
  }

  private static Committer of(
      Storage storage, OutputDirectory output, String run, boolean hasConcurrentAttempts)
      throws IOException {
    Optional<ObjectStore> store = storage.objects(output.path());
    return store.isPresent()
        ? new ObjectCommitter(storage, store.get(), output, run, hasConcurrentAttempts)
        : new RenameCommitter(storage, output, run, hasConcurrentAttempts);
  }

  /**
   * Cleans up after dead runs, then refuses an output that this run could not commit.
   *
   * @return whether there is an old output to replace
   */
  boolean checkOutput(boolean overwrite, Consumer<String> warnings) throws IOException;

  /** Makes the work directory, given the fingerprint of the output that the run will replace. */
  void begin(String replaced) throws IOException;

  /** False before {@link #begin}, and from the start of {@link #cleanUp}. */
  boolean hasBegun() throws IOException;

  String workPath();

  /** Where a published file of the work directory is read. */
  String resolve(String name) throws IOException;

  boolean has(String name) throws IOException;

  /** Writes a file of the work directory and publishes it, unless another attempt was first. */
  void write(String name, Content content) throws IOException;

  /** How many files have been published under {@link #REDUCED}. */
  int reports() throws IOException;

  PendingFile newPart(int partition, String extension);

  /** Returns the size of the published parts, which must all be there. */
  long stagedBytes(int partitions) throws IOException;

  /**
   * Makes the output appear. Only the output that the run was planned against is replaced, so of
   * two jobs with one path, exactly one wins.
   */
  void commit(Summary summary, String replaced) throws IOException;

  /** The output's summary, if this very run has published it. */
  Optional<Summary> committed() throws IOException;

  /**
   * Fences late attempts, undoes or finishes a commit that was cut short, and removes the work
   * directory. {@code heartbeat} is called between requests, of which a store may need thousands.
   */
  void cleanUp(Runnable heartbeat) throws IOException;

  /** The same where a failure must not change how the job ends. */
  void cleanUpOrWarn(Consumer<String> warnings);
}
