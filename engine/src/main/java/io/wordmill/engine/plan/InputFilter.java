package io.wordmill.engine.plan;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import java.nio.file.PathMatcher;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which entries are input, and keeps count of those that it leaves out. */
final class InputFilter {
  /** What Hadoop, Spark, Wordmill and macOS write beside data. */
  private static final String MARKER =
      "_SUCCESS|_SUMMARY\\.json|_(common_)?metadata|_(started|committed)_\\w+|\\..*\\.crc|\\.wordmill-.*|\\.DS_Store";

  private static final int MAX_REMEMBERED_NOTES = 10_000;

  private final List<PathMatcher> excluded;

  /** Kept so that an entry counts once, though another glob or a directory finds it again. */
  private final Set<String> skippedByGlobs = new HashSet<>();

  /** So that a note counts once, though two inputs name it. */
  private final Set<String> skippedNotes = new HashSet<>();

  private long skipped;
  private @Nullable String firstNote;
  private @Nullable String firstHidden;
  private @Nullable String firstExcluded;

  InputFilter(List<String> exclude) {
    this.excluded = exclude.stream().flatMap(glob -> Globs.atAnyDepth(glob).stream()).toList();
  }

  static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".") || name.endsWith("._COPYING_");
  }

  private boolean isExcluded(FileEntry entry) {
    return isExcluded(entry.path());
  }

  private boolean isExcluded(String path) {
    return !excluded.isEmpty() && excluded.stream().anyMatch(glob -> Globs.matches(glob, path));
  }

  /**
   * For an input path or glob, before links are resolved. A shell may have expanded a glob into
   * files below an excluded directory.
   */
  synchronized boolean acceptsAsTyped(String path) {
    if (excluded.isEmpty()) {
      return true;
    }
    StringBuilder ancestor = new StringBuilder();
    for (String name : path.substring(Locations.rootLength(path)).split("/", -1)) {
      ancestor.append('/').append(name);
      if (!name.matches("\\.{0,2}|" + MARKER)
          && !Globs.isGlob(name)
          && isExcluded(ancestor.toString())) {
        skip(path, true);
        skippedByGlobs.add(path);
        return false;
      }
    }
    return true;
  }

  synchronized boolean hasSkippedHidden() {
    return firstHidden != null;
  }

  /** For an entry whose name was written out, which may be a hidden one. */
  boolean acceptsNamed(FileEntry entry) {
    return !isExcluded(entry) || acceptsMatch(entry);
  }

  /** For an entry that a wildcard matched. */
  synchronized boolean acceptsMatch(FileEntry entry) {
    boolean isInput = acceptsChild(entry);
    if (!isInput) {
      skippedByGlobs.add(entry.path());
    }
    return isInput;
  }

  /** For an entry of a directory that is read whole. */
  boolean acceptsChild(FileEntry entry) {
    boolean isExcluded = isExcluded(entry);
    if (!isExcluded && !isHidden(entry.name()) && !entry.isPipe()) {
      return true;
    }
    if (!entry.name().matches(MARKER) && (entry.isDirectory() || entry.length() != 0)) {
      skip(entry.path(), isExcluded);
    }
    return false;
  }

  /** For a file that describes the tables beside it. */
  synchronized void skipNote(FileEntry file) {
    if (file.length() != 0 && !skippedNotes.contains(file.realPath())) {
      skipped++;
      firstNote = first(firstNote, file.path());
      if (skippedNotes.size() < MAX_REMEMBERED_NOTES) {
        skippedNotes.add(file.realPath());
      }
    }
  }

  synchronized boolean hasSkippedNote() {
    return firstNote != null;
  }

  /** A file that the user did not ask to leave out is the more useful one to name. */
  synchronized SkippedFiles skipped() {
    String unasked = firstNote == null ? firstHidden : firstNote;
    return new SkippedFiles(skipped, unasked == null ? firstExcluded : unasked);
  }

  private synchronized void skip(String path, boolean isExcluded) {
    skipped += skippedByGlobs.contains(path) ? 0 : 1;
    if (isExcluded) {
      firstExcluded = first(firstExcluded, path);
    } else {
      firstHidden = first(firstHidden, path);
    }
  }

  private static String first(@Nullable String known, String path) {
    return known == null || path.compareTo(known) < 0 ? path : known;
  }
}
