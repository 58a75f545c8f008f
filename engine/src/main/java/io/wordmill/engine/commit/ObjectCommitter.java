package io.wordmill.engine.commit;

import static io.wordmill.engine.storage.ObjectStore.PARALLEL_REQUESTS;
import static java.util.Objects.requireNonNull;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.commit.Leftovers.Leftover;
import io.wordmill.engine.objects.ObjectWriter;
import io.wordmill.engine.objects.PendingObject;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.engine.storage.ObjectStore.Upload;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Commits on an object store. A conditional write of a pointer publishes each file. Parts wait as
 * pending uploads at their final paths, and one entry in the {@link CommitLog} commits them all.
 */
final class ObjectCommitter implements Committer {
  /** Holds the {@link PendingObject} of each partition. */
  private static final String PARTS = "parts/";

  private final Storage storage;
  private final ObjectStore store;
  private final OutputDirectory output;
  private final String run;
  private final boolean hasConcurrentAttempts;
  private final WorkPrefix work;
  private final CommitLog log;
  private final RunFence fence;
  private final Map<Integer, PendingObject> parts = new ConcurrentHashMap<>();
  private int plannedSlot;

  ObjectCommitter(
      Storage storage,
      ObjectStore store,
      OutputDirectory output,
      String run,
      boolean hasConcurrentAttempts) {
    this.storage = storage;
    this.store = store;
    this.output = output;
    this.run = run;
    this.hasConcurrentAttempts = hasConcurrentAttempts;
    this.work = new WorkPrefix(store, Locations.parent(output.path()), run);
    this.log = new CommitLog(store, output.path());
    this.fence = new RunFence(work, log, output, run);
  }

  @Override
  public boolean checkOutput(boolean overwrite, Consumer<String> warnings) throws IOException {
    output.refuseIfRoot();
    if (overwrite) {
      throw output.refused(
          "is on an object store, where nothing can be replaced atomically: leave out "
              + Output.OVERWRITE
              + ", and write to a new prefix or delete the old output first");
    }
    for (Leftover other : Leftovers.findVisible(storage, Locations.parent(output.path()))) {
      if (other.owner() == Leftovers.Owner.DEAD) {
        other.removeOrWarn(storage, warnings);
      }
    }
    plannedSlot = log.nextSlot();
    // A late planner must not give a run that has ended a second chance to commit.
    if (hasConcurrentAttempts && log.hasEndedShortlyBefore(plannedSlot, run)) {
      throw fence.ended();
    }
    log.settleLastCommitBefore(plannedSlot);
    if (isOccupied()) {
      throw new JobException(
          Reason.OutputExists,
          "output " + output.path() + " already exists: choose another path, or delete it first");
    }
    checkPermissionToListParts();
    return false;
  }

  @Override
  public void begin(String replaced) throws IOException {
    WorkPrefix.Start start = new WorkPrefix.Start(Locations.name(output.path()), plannedSlot);
    boolean isWrittenTwice =
        fence.unlessClosed(
            () -> {
              work.putStartIfAbsent(start);
              return work.putStartIfAbsent(start);
            });
    // First, since a clean-up between the two writes also lets the second succeed.
    fence.check();
    if (isWrittenTwice) {
      storage.delete(work.path());
      throw output.refused(
          "is on a store that ignores conditional writes (If-None-Match), so a commit there would not be safe: write to another store, to HDFS or to a file system");
    }
  }

  @Override
  public boolean hasBegun() throws IOException {
    return work.start().isPresent() && fence.ownEntry().map(CommitLog.Entry::isCommit).orElse(true);
  }

  @Override
  public String workPath() {
    return work.path();
  }

  @Override
  public String resolve(String name) throws IOException {
    String pointer = work.resolve(name);
    return work.resolve(
        JsonObjects.read(store, pointer, String.class)
            .orElseThrow(() -> new NoSuchFileException(pointer)));
  }

  @Override
  public boolean has(String name) throws IOException {
    return store.head(work.resolve(name)).isPresent();
  }

  @Override
  public void write(String name, Content content) throws IOException {
    fence.requireStarted();
    String own = WorkDirectory.attemptName(name);
    try (OutputStream out = ObjectWriter.visibleOnClose(store, work.resolve(own), new Uploads())) {
      content.writeTo(out);
    } catch (IOException | JobException e) {
      // Closing has stored what there was, perhaps after the clean-up.
      fence.check();
      throw e;
    }
    publish(name, own);
  }

  @Override
  public int reports() throws IOException {
    return storage.list(work.resolve(REDUCED)).size();
  }

  @Override
  public PendingFile newPart(int partition, String extension) {
    return new Part(partition, OutputDirectory.partName(partition, extension));
  }

  @Override
  public long stagedBytes(int partitions) throws IOException {
    return stagedParts(partitions).stream().mapToLong(PendingObject::length).sum();
  }

  @Override
  public void commit(Summary summary, String replaced) throws IOException {
    List<PendingObject> objects = new ArrayList<>(stagedParts(summary.partitions()));
    objects.add(stage(Summary.FILE, summary::write));
    objects.add(stage(OutputDirectory.SUCCESS, _ -> {}));
    // A lifecycle rule may have aborted the parts of a run that has waited for days.
    boolean hasLostParts = log.isAnyLost(objects);
    boolean isOccupied = isOccupied();
    // Check the log before reporting either: another commit would be the real cause of both.
    fence.check();
    if (hasLostParts) {
      throw partsRemoved();
    }
    if (isOccupied) {
      throw output.takenByAnother();
    }
    CommitLog.Entry commit = new CommitLog.Entry(run, objects);
    try {
      proposeAndComplete(commit);
    } catch (IOException | JobException e) {
      if (!isFaultOfStore(e)) {
        throw e;
      }
      // The entry may have been written, and then the run must not be reported as failed.
      repeatOrExplain(commit);
    }
  }

  @Override
  public Optional<Summary> committed() throws IOException {
    Optional<CommitLog.Entry> own = fence.ownEntry();
    if (own.isPresent()) {
      log.settle(own.get());
    }
    return store.head(Locations.child(output.path(), OutputDirectory.SUCCESS)).isPresent()
        ? Summary.readIfOf(run, storage, output.path())
        : Optional.empty();
  }

  @Override
  public void cleanUp(Runnable heartbeat) throws IOException {
    fence.close();
    work.remove(heartbeat);
  }

  @Override
  public void cleanUpOrWarn(Consumer<String> warnings) {
    fence.close();
    work.removeOrWarn(warnings);
  }

  private void proposeAndComplete(CommitLog.Entry commit) throws IOException {
    CommitLog.Entry decided = log.propose(commit, fence.requireStarted());
    if (!decided.run().equals(run)) {
      throw output.takenByAnother();
    }
    if (!decided.isCommit()) {
      throw fence.ended();
    }
    log.complete(decided);
  }

  private void repeatOrExplain(CommitLog.Entry commit) throws IOException {
    try {
      proposeAndComplete(commit);
    } catch (IOException | JobException e) {
      if (!isFaultOfStore(e)) {
        throw e;
      }
      throw new IOException(
          "the commit of %s was cut short (%s). Once that is fixed, wordmill clean %s finishes it or ends the run: the output is whole if it then has a _SUCCESS"
              .formatted(output.path(), Failure.of(e).message(), work.path()),
          e);
    }
  }

  /** True for a failed request or expired credentials, and false for a refusal by the log. */
  private static boolean isFaultOfStore(Exception e) {
    return e instanceof IOException || Failure.of(e).reason() == Reason.AuthenticationFailed;
  }

  /** Fails before counting without s3:ListMultipartUploadParts, which only the commit needs. */
  private void checkPermissionToListParts() throws AccessDeniedException {
    try {
      var _ =
          store.isPending(
              new Upload(Locations.child(output.path(), OutputDirectory.SUCCESS), "none"));
    } catch (AccessDeniedException e) {
      throw e;
    } catch (IOException _) {
      // Stores differ in how they reject an ID that they never gave out.
    }
  }

  /**
   * If another attempt was first, its pointer stays, and the clean-up removes what this one made.
   */
  private void publish(String name, Object target) throws IOException {
    JsonObjects.putIfAbsent(store, work.resolve(name), target);
    fence.check();
  }

  private List<PendingObject> stagedParts(int partitions) throws IOException {
    PendingObject[] staged = new PendingObject[partitions];
    Parallel.forEach(
        partitions,
        PARALLEL_REQUESTS,
        partition -> {
          PendingObject part = parts.get(partition);
          if (part == null) {
            part =
                JsonObjects.read(store, work.resolve(PARTS + partition), PendingObject.class)
                    .orElseThrow(this::partsRemoved);
            parts.put(partition, part);
          }
          staged[partition] = part;
        });
    return List.of(staged);
  }

  private PendingObject stage(String name, Content content) throws IOException {
    ObjectWriter writer = newPendingWriter(name);
    try (writer) {
      content.writeTo(writer);
    }
    return writer.pending();
  }

  private ObjectWriter newPendingWriter(String name) throws IOException {
    return ObjectWriter.pendingOnClose(store, Locations.child(output.path(), name), new Uploads());
  }

  /** The marker of an empty folder, as a web console makes, does not count. */
  private boolean isOccupied() throws IOException {
    String prefix = Locations.child(output.path(), "");
    return store.listObjects(prefix, 2).stream().anyMatch(object -> !object.path().equals(prefix))
        || store.head(output.path()).isPresent();
  }

  private JobException partsRemoved() {
    return new JobException(
        Reason.WorkDirectoryLost,
        "the parts of "
            + output.path()
            + " were removed before the commit, as by a lifecycle rule for uploads: run the job again");
  }

  private final class Uploads implements ObjectWriter.Owner {
    @Override
    public Upload startUpload(String path) throws IOException {
      fence.requireStarted();
      Upload upload = fence.unlessClosed(() -> work.startUpload(path));
      if (hasConcurrentAttempts) {
        fence.check();
      }
      return upload;
    }

    @Override
    public void explainLostUpload() throws IOException {
      fence.check();
    }
  }

  private final class Part implements PendingFile {
    private final int partition;
    private final String name;
    private @Nullable ObjectWriter writer;

    Part(int partition, String name) {
      this.partition = partition;
      this.name = name;
    }

    @Override
    public OutputStream create() throws IOException {
      writer = newPendingWriter(name);
      return writer;
    }

    @Override
    public void publish() throws IOException {
      PendingObject uploaded = requireNonNull(writer).pending();
      if (hasConcurrentAttempts) {
        ObjectCommitter.this.publish(PARTS + partition, uploaded);
      } else {
        parts.put(partition, uploaded);
      }
    }
  }
}
