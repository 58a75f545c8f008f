package io.wordmill.engine.plan;

import io.wordmill.engine.parallel.Parallel;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the files that input paths name, listing the directories of each level in parallel. */
final class InputWalk {
  private final Storage storage;
  private final Consumer<FileEntry> files;
  private final Runnable onDirectory;
  private final Set<String> seenDirectories = new HashSet<>();
  private List<String> unlisted = new ArrayList<>();

  /** {@code files} is called by one thread at a time, and may see a file more than once. */
  InputWalk(Storage storage, Consumer<FileEntry> files, Runnable onDirectory) {
    this.storage = storage;
    this.files = files;
    this.onDirectory = onDirectory;
  }

  /** Whether an entry that a directory or a wildcard brought in is part of the input. */
  static boolean isCounted(FileEntry entry) {
    return !isHidden(entry.name()) && !entry.isPipe();
  }

  void walk(List<String> paths, int threads) throws IOException {
    for (String path : paths) {
      Optional<FileEntry> literal = storage.stat(storage.qualify(path));
      if (literal.isPresent() && paths.size() > 1) {
        refuseIfHidden(path);
      }
      List<FileEntry> matches =
          literal.isPresent() ? List.of(literal.get()) : Globs.expand(storage, path);
      if (matches.isEmpty()) {
        throw new JobException(
            Reason.InputNotFound,
            "input " + path + " does not exist, and matches no file: check the path");
      }
      visit(matches);
    }
    while (!unlisted.isEmpty()) {
      List<String> level = unlisted;
      unlisted = new ArrayList<>();
      Parallel.forEach(level.size(), threads, index -> list(level.get(index)));
    }
  }

  private void list(String directory) throws IOException {
    List<FileEntry> children = new ArrayList<>(storage.list(directory));
    children.removeIf(child -> !isCounted(child));
    visit(children);
  }

  private synchronized void visit(List<FileEntry> entries) {
    onDirectory.run();
    for (FileEntry entry : entries) {
      Locations.refuseIfGarbled(entry.path());
      Locations.refuseIfGarbled(entry.realPath());
      if (!entry.isDirectory()) {
        files.accept(entry);
      } else if (seenDirectories.add(entry.realPath())) {
        unlisted.add(entry.realPath());
      }
    }
  }

  /** Alone, a hidden name is meant. Among others, it may be what a shell made of {@code in/*}. */
  private static void refuseIfHidden(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (isHidden(name) && !name.equals(".") && !name.equals("..")) {
      throw new JobException(
          Reason.InvalidSpec,
          "input "
              + path
              + " has a name that is normally skipped: leave it out (name the directory, or quote the glob), or count it alone");
    }
  }

  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".") || name.endsWith("._COPYING_");
  }
}
