package io.wordmill.engine.plan;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Expands globs on any storage: Hadoop's {@code * ? [a-z] [^a] {a,b/c}} and backslash escapes, and
 * {@code **} for any number of directories.
 */
record Globs(Storage storage, InputFilter filter, boolean asHadoop) {
  private static final Pattern INNERMOST_BRACES = Pattern.compile("(?<!\\\\)\\{([^{}]*)}");
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[{\\\\]");
  private static final int MAX_ALTERNATIVES = 100_000;

  List<FileEntry> expand(String glob) throws IOException {
    List<FileEntry> matches = new ArrayList<>();
    for (String alternative : alternatives(glob)) {
      match(alternative, matches);
    }
    return matches;
  }

  /** Matchers for the paths that end in a glob's names. */
  static List<PathMatcher> atAnyDepth(String glob) {
    try {
      return alternatives(glob.replaceAll("^(\\./|\\*\\*/|/)+|/+$", "")).stream()
          .map(pattern -> matcher("**/" + pattern.replace("/**/", "/{**/,}")))
          .toList();
    } catch (PatternSyntaxException e) {
      throw new JobException(
          Reason.InvalidSpec,
          Input.EXCLUDE + " " + glob + " is not a valid glob: " + e.getDescription(),
          e);
    }
  }

  static boolean isGlob(String name) {
    return SPECIAL.matcher(name).find();
  }

  static boolean matches(PathMatcher glob, String path) {
    // Not every locale can make a path of a garbled name, which is refused if it is counted.
    return glob.matches(Path.of(path.replace('\ufffd', '?')));
  }

  private static List<String> alternatives(String glob) {
    List<String> patterns = new ArrayList<>(List.of(glob));
    List<String> expanded = new ArrayList<>();
    while (!patterns.isEmpty()) {
      String pattern = patterns.removeLast();
      Matcher braces = INNERMOST_BRACES.matcher(pattern);
      if (braces.find()) {
        for (String choice : braces.group(1).split(",", -1)) {
          patterns.add(
              pattern.substring(0, braces.start()) + choice + pattern.substring(braces.end()));
        }
      } else if (expanded.size() < MAX_ALTERNATIVES) {
        expanded.add(pattern);
      } else {
        throw new JobException(
            Reason.LimitExceeded,
            glob + " is past the limit of " + MAX_ALTERNATIVES + " alternatives: use * instead");
      }
    }
    return expanded;
  }

  private void match(String glob, List<FileEntry> matches) throws IOException {
    int root = Locations.rootLength(glob);
    Matcher special = SPECIAL.matcher(glob);
    if (!special.find(root)) {
      matches.addAll(named(glob));
      return;
    }
    int start = glob.lastIndexOf('/', special.start()) + 1;
    List<FileEntry> found =
        storage.stat(storage.qualify(start == 0 ? "." : glob.substring(0, start))).stream()
            .toList();
    for (String name : glob.substring(start).split("/", -1)) {
      if (name.equals("**") && !asHadoop) {
        found = withSubdirectories(found);
      } else if (!name.isEmpty()) {
        found = children(found, name);
      }
    }
    matches.addAll(found);
  }

  private List<FileEntry> withSubdirectories(List<FileEntry> entries) throws IOException {
    // By real path, so that a link to a parent is not followed for ever.
    Map<String, FileEntry> seen = new LinkedHashMap<>();
    Deque<FileEntry> pending = new ArrayDeque<>(entries);
    while (!pending.isEmpty()) {
      FileEntry next = pending.remove();
      if (next.isDirectory() && seen.putIfAbsent(next.realPath(), next) == null) {
        for (FileEntry child : storage.list(next.realPath())) {
          if (child.isDirectory() && filter.acceptsMatch(child)) {
            pending.add(child);
          }
        }
      }
    }
    return List.copyOf(seen.values());
  }

  private List<FileEntry> children(List<FileEntry> parents, String name) throws IOException {
    List<FileEntry> found = new ArrayList<>();
    PathMatcher matcher = matcherOfInput(name);
    for (FileEntry parent : parents.stream().filter(FileEntry::isDirectory).toList()) {
      if (!isGlob(name)) {
        found.addAll(named(Locations.child(parent.realPath(), name)));
        continue;
      }
      for (FileEntry child : storage.list(parent.realPath())) {
        if (matches(matcher, child.name()) && filter.acceptsMatch(child)) {
          found.add(child);
        }
      }
    }
    return found;
  }

  private List<FileEntry> named(String path) throws IOException {
    return storage.stat(storage.qualify(path)).filter(filter::acceptsNamed).stream().toList();
  }

  private static PathMatcher matcher(String glob) {
    return FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("[^", "[!"));
  }

  private static PathMatcher matcherOfInput(String written) {
    try {
      return matcher(written);
    } catch (PatternSyntaxException e) {
      throw new JobException(
          Reason.InputNotFound,
          "no input is named " + written + ", and it is not a valid glob: " + e.getDescription(),
          e);
    }
  }
}
