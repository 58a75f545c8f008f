package io.wordmill.engine.commit;

import static io.wordmill.engine.storage.ObjectStore.PARALLEL_REQUESTS;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.objects.ObjectStorage;
import io.wordmill.engine.objects.PendingObject;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.engine.storage.ObjectStore.Upload;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The work directory of one run on an object store. Its start is written first, and deleted only
 * once the run's entry is in the log and settled.
 */
final class WorkPrefix {
  private static final String START = "start";

  /** Holds a note of each upload, since not every store can list them. */
  private static final String UPLOADS = "uploads/";

  /**
   * Where the run will end.
   *
   * @param output the name of the output, which lies beside the work directory
   * @param slot the first that was free in the output's log when the run was planned
   */
  record Start(String output, int slot) {}

  private final ObjectStore store;
  private final String parent;
  private final String run;
  private final String path;

  WorkPrefix(ObjectStore store, String parent, String run) {
    this.store = store;
    this.parent = parent;
    this.run = run;
    this.path = Locations.child(parent, WorkDirectories.PREFIX + run);
  }

  String path() {
    return path;
  }

  String resolve(String name) {
    return Locations.child(path, name);
  }

  Optional<Start> start() throws IOException {
    return JsonObjects.read(store, resolve(START), Start.class);
  }

  boolean putStartIfAbsent(Start start) throws IOException {
    return JsonObjects.putIfAbsent(store, resolve(START), start);
  }

  /** Starts an upload that {@link #remove} will abort, unless the run has committed it. */
  Upload startUpload(String target) throws IOException {
    Upload upload = store.startUpload(target);
    String note = UPLOADS + Long.toHexString(ObjectStore.versionOf(upload.id()));
    try {
      JsonObjects.putIfAbsent(store, resolve(note), upload);
    } catch (IOException e) {
      store.abort(upload);
      throw e;
    }
    return upload;
  }

  /** Aborts the run, or finishes its commit if it has one. Then removes all else that it wrote. */
  void remove() throws IOException {
    remove(() -> {});
  }

  void remove(Runnable heartbeat) throws IOException {
    // Listed first: if the start is missing afterwards, these are of a run that has ended.
    List<String> objects = listAll();
    if (objects.isEmpty()) {
      return;
    }
    heartbeat.run();
    Optional<Start> start = start();
    Set<Upload> abandoned = ConcurrentHashMap.newKeySet();
    List<PendingObject> committed = List.of();
    if (start.isPresent()) {
      String output = Locations.child(parent, start.get().output());
      CommitLog log = new CommitLog(store, output);
      CommitLog.Entry end = log.propose(new CommitLog.Entry(run, List.of()), start.get().slot());
      log.settle(end);
      committed = end.objects();
      // An attempt that writes after this listing will find the entry, and clean up by itself.
      objects = listAll();
      abandoned.addAll(unnotedUploads(output, committed));
    }
    List<String> notes = objects.stream().filter(key -> key.startsWith(resolve(UPLOADS))).toList();
    Parallel.forEach(
        notes.size(),
        PARALLEL_REQUESTS,
        i -> {
          JsonObjects.read(store, notes.get(i), Upload.class).ifPresent(abandoned::add);
          heartbeat.run();
        });
    abandoned.removeAll(committed.stream().map(PendingObject::upload).collect(Collectors.toSet()));
    List<Upload> uploads = List.copyOf(abandoned);
    Parallel.forEach(
        uploads.size(),
        PARALLEL_REQUESTS,
        i -> {
          store.abort(uploads.get(i));
          heartbeat.run();
        });
    store.delete(objects);
  }

  void removeOrWarn(Consumer<String> warnings) {
    try {
      remove();
    } catch (IOException | JobException e) {
      warnings.accept(
          "left %s behind (%s). Once that is fixed, wordmill clean finishes a commit that has begun, and removes the rest"
              .formatted(path, Failure.of(e).message()));
    }
  }

  /**
   * An attempt may die between starting an upload and noting it. At the output's paths, such an
   * upload looks like another job's. It is aborted only if this run's output is there after the
   * listing, since no job that had started an upload by then can still commit.
   */
  private Set<Upload> unnotedUploads(String output, List<PendingObject> committed)
      throws IOException {
    Set<Upload> found = ConcurrentHashMap.newKeySet();
    try {
      Parallel.forEach(
          committed.size(),
          PARALLEL_REQUESTS,
          i -> {
            String target = committed.get(i).upload().path();
            store.listUploads(target).stream()
                .filter(upload -> upload.path().equals(target))
                .forEach(found::add);
          });
      if (!found.isEmpty() && Summary.readIfOf(run, new ObjectStorage(store), output).isEmpty()) {
        found.clear();
      }
      found.addAll(store.listUploads(resolve("")));
      return found;
    } catch (AccessDeniedException _) {
      // Listing uploads needs a permission on the whole bucket. Those not noted hold no data.
      return Set.of();
    }
  }

  private List<String> listAll() throws IOException {
    return store.listObjects(resolve(""), Integer.MAX_VALUE).stream().map(FileEntry::path).toList();
  }
}
