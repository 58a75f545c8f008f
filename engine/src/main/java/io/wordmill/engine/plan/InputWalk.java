package io.wordmill.engine.plan;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the files that input paths name, listing the directories of each level in parallel. */
final class InputWalk {

  private final Storage storage;
  private final InputRules rules;
  private final InputFilter filter;
  private final InputFiles.Visitor files;
  private final Runnable heartbeat;
  private final Set<String> seenDirectories = new HashSet<>();

  /** Those that are known not to be a refused output. */
  private final Set<String> checkedDirectories = ConcurrentHashMap.newKeySet();

  private List<String> unlisted = new ArrayList<>();
  private boolean hasFile;

  /** {@code files} is called by one thread at a time, and may see a file more than once. */
  InputWalk(Storage storage, InputRules rules, InputFiles.Visitor files, Runnable heartbeat) {
    this.storage = storage;
    this.rules = rules;
    this.filter = new InputFilter(rules.exclude());
    this.files = files;
    this.heartbeat = heartbeat;
  }

  SkippedFiles walk(int threads) throws IOException {
    for (String path : rules.paths()) {
      visit(find(path, threads));
    }
    while (!unlisted.isEmpty()) {
      List<String> level = unlisted;
      unlisted = new ArrayList<>();
      Parallel.forEach(level.size(), threads, index -> list(level.get(index)));
    }
    SkippedFiles skipped = filter.skipped();
    if (!hasFile && filter.hasSkippedNote()) {
      throw InputRules.textLacksColumn(String.valueOf(skipped.first()));
    }
    if (!hasFile && skipped.count() > 0 && !rules.asHadoop()) {
      throw new JobException(Reason.InputNotFound, "every input file is skipped" + whySkipped());
    }
    return skipped;
  }

  private List<FileEntry> find(String path, int threads) throws IOException {
    if (!filter.acceptsAsTyped(path)) {
      return List.of();
    }
    Optional<FileEntry> literal = storage.stat(storage.qualify(path));
    if (literal.isPresent()) {
      if (!filter.acceptsNamed(literal.get())) {
        return List.of();
      }
      if (rules.paths().size() > 1) {
        refuseIfHidden(path);
      }
      return List.of(literal.get());
    }
    long skippedBefore = filter.skipped().count();
    List<FileEntry> matches =
        new Globs(storage, filter, rules.asHadoop(), threads, heartbeat).expand(path);
    if (matches.isEmpty()) {
      throw new JobException(
          Reason.InputNotFound,
          "input "
              + path
              + (filter.skipped().count() > skippedBefore
                  ? " matches no file that is not skipped" + whySkipped()
                  : " does not exist, and matches no file: check the path"));
    }
    return matches;
  }

  private void list(String directory) throws IOException {
    List<FileEntry> children = new ArrayList<>(storage.list(directory));
    if (children.stream().noneMatch(child -> child.name().equals(InputRules.SUMMARY_FILE))) {
      checkedDirectories.add(directory);
    }
    children.removeIf(child -> !filter.acceptsChild(child));
    visit(children);
  }

  /** Counted as text, each of its words would count once more, and its numbers as words. */
  private void refuseIfPartOfOutput(FileEntry file) throws IOException {
    if (!Locations.name(file.realPath()).startsWith("part-")) {
      return;
    }
    String directory = Locations.parent(file.realPath());
    if (checkedDirectories.add(directory)
        && storage.stat(Locations.child(directory, InputRules.SUMMARY_FILE)).isPresent()
        && rules.outputs().isRefused(directory)) {
      throw new JobException(
          Reason.MalformedInput,
          "input "
              + directory
              + " is an earlier output of Wordmill, not text: leave it out with "
              + Input.EXCLUDE
              + ", or move it; or add up outputs with "
              + Input.FORMAT
              + " counts");
    }
  }

  private String whySkipped() {
    return ", such as "
        + filter.skipped().first()
        + (filter.hasSkippedHidden()
            ? ": names that start with _ or . are left out; rename the file, or name it alone"
            : ": it matches " + Input.EXCLUDE);
  }

  private synchronized void visit(List<FileEntry> entries) throws IOException {
    heartbeat.run();
    for (FileEntry entry : entries) {
      Locations.refuseIfGarbled(entry.path());
      Locations.refuseIfGarbled(entry.realPath());
      if (!entry.isDirectory()) {
        visitFile(entry);
      } else if (seenDirectories.add(entry.realPath())) {
        unlisted.add(entry.realPath());
      }
    }
  }

  private void visitFile(FileEntry file) throws IOException {
    refuseIfPartOfOutput(file);
    if (rules.isNote().test(file)) {
      filter.skipNote(file);
    } else {
      hasFile = true;
      files.accept(file);
    }
  }

  /**
   * A hidden file is counted if it is the only input. Among several, it probably came from a shell
   * glob.
   */
  private static void refuseIfHidden(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (InputFilter.isHidden(name) && !name.equals(".") && !name.equals("..")) {
      throw new JobException(
          Reason.InvalidSpec,
          "input "
              + path
              + " has a name that is normally skipped: leave it out (name the directory, or quote the glob), or count it alone");
    }
  }
}
