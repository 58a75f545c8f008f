package io.wordmill.engine.commit;

import static io.wordmill.engine.storage.ObjectStore.PARALLEL_REQUESTS;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.objects.PendingObject;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Decides how each run with one output ends. Its slots are numbered objects beside the output, each
 * written once and never removed, so all attempts of all runs agree on them, however late.
 */
final class CommitLog {
  /** This is never taken for a work directory, because a run's name has no dot. */
  static final String DIRECTORY = WorkDirectories.PREFIX + "commits.log";

  /** How far back a planner looks for its own run's entry, as the log is never trimmed. */
  private static final int RECENT_SLOTS = 256;

  /**
   * The end of one run.
   *
   * @param objects its output, with {@code _SUCCESS} last; empty if the run was aborted
   */
  record Entry(String run, List<PendingObject> objects) {
    boolean isCommit() {
      return !objects.isEmpty();
    }
  }

  private final ObjectStore store;
  private final String prefix;

  CommitLog(ObjectStore store, String output) {
    this.store = store;
    this.prefix =
        Locations.child(Locations.parent(output), DIRECTORY + "/" + Locations.name(output) + "/");
  }

  int nextSlot() throws IOException {
    int next = 0;
    for (FileEntry slot : store.listChildren(prefix)) {
      if (slot.name().matches("\\d{1,9}")) {
        next = Math.max(next, Integer.parseInt(slot.name()) + 1);
      }
    }
    return next;
  }

  List<Entry> entriesFrom(int first) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Optional<Entry> next = read(first);
        next.isPresent();
        next = read(first + entries.size())) {
      entries.add(next.get());
    }
    return entries;
  }

  boolean hasEndedShortlyBefore(int end, String run) throws IOException {
    AtomicBoolean isFound = new AtomicBoolean();
    Parallel.forEach(
        Math.min(end, RECENT_SLOTS),
        PARALLEL_REQUESTS,
        age -> {
          if (read(end - 1 - age).filter(entry -> entry.run().equals(run)).isPresent()) {
            isFound.set(true);
          }
        });
    return isFound.get();
  }

  /**
   * Writes an entry into the first free slot, unless an earlier one stops it: its run's own entry,
   * or for a commit another commit. Returns the entry that holds.
   */
  Entry propose(Entry proposal, int firstSlot) throws IOException {
    for (int slot = firstSlot; ; slot++) {
      String path = prefix + slot;
      if (JsonObjects.putIfAbsent(store, path, proposal)) {
        return proposal;
      }
      Entry found = read(slot).orElseThrow(() -> new NoSuchFileException(path));
      if (found.run().equals(proposal.run()) || (found.isCommit() && proposal.isCommit())) {
        return found;
      }
    }
  }

  /** Makes a commit's objects visible. Any number of processes may do so at once. */
  void complete(Entry commit) throws IOException {
    List<PendingObject> objects = commit.objects();
    Parallel.forEach(objects.size() - 1, PARALLEL_REQUESTS, i -> objects.get(i).complete(store));
    objects.getLast().complete(store);
  }

  /**
   * Leaves no upload of an entry pending. A commit that has lost an object, as when its unfinished
   * output was deleted, is aborted: the rest must never appear among a later run's parts.
   */
  void settle(Entry entry) throws IOException {
    List<PendingObject> objects = entry.objects();
    if (!entry.isCommit() || !store.isPending(objects.getLast().upload())) {
      return;
    }
    if (!isAnyLost(objects)) {
      complete(entry);
      return;
    }
    Parallel.forEach(
        objects.size() - 1, PARALLEL_REQUESTS, i -> store.abort(objects.get(i).upload()));
    store.abort(objects.getLast().upload());
  }

  /** Earlier commits need nothing, since the run of this one settled them before it began. */
  void settleLastCommitBefore(int end) throws IOException {
    for (int slot = end - 1; slot >= 0; slot--) {
      Optional<Entry> commit = read(slot).filter(Entry::isCommit);
      if (commit.isPresent()) {
        settle(commit.get());
        return;
      }
    }
  }

  boolean isAnyLost(List<PendingObject> objects) throws IOException {
    AtomicBoolean isLost = new AtomicBoolean();
    Parallel.forEach(
        objects.size(),
        PARALLEL_REQUESTS,
        i -> {
          if (objects.get(i).isLost(store)) {
            isLost.set(true);
          }
        });
    return isLost.get();
  }

  private Optional<Entry> read(int slot) throws IOException {
    return JsonObjects.read(store, prefix + slot, Entry.class);
  }
}
