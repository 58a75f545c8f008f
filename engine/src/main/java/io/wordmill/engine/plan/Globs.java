package io.wordmill.engine.plan;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Expands Hadoop's globs on any storage: {@code * ? [a-z] [^a] {a,b/c}}, and backslash escapes. */
final class Globs {
  private static final Pattern INNERMOST_BRACES = Pattern.compile("(?<!\\\\)\\{([^{}]*)}");
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[{\\\\]");
  private static final int MAX_ALTERNATIVES = 100_000;

  private Globs() {}

  static List<FileEntry> expand(Storage storage, String glob) throws IOException {
    List<FileEntry> matches = new ArrayList<>();
    for (String alternative : alternatives(glob)) {
      match(storage, alternative, matches);
    }
    return matches;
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

  private static void match(Storage storage, String glob, List<FileEntry> matches)
      throws IOException {
    int root = Locations.rootLength(glob);
    Matcher special = SPECIAL.matcher(glob);
    if (!special.find(root)) {
      storage.stat(storage.qualify(glob)).ifPresent(matches::add);
      return;
    }
    int start = glob.lastIndexOf('/', special.start()) + 1;
    List<String> paths = List.of(storage.qualify(start == 0 ? "." : glob.substring(0, start)));
    List<FileEntry> found = List.of();
    for (String name : glob.substring(start).split("/", -1)) {
      if (!name.isEmpty()) {
        found = children(storage, paths, name);
        paths = found.stream().filter(FileEntry::isDirectory).map(FileEntry::realPath).toList();
      }
    }
    matches.addAll(found);
  }

  private static List<FileEntry> children(Storage storage, List<String> directories, String name)
      throws IOException {
    List<FileEntry> found = new ArrayList<>();
    PathMatcher matcher = matcher(name);
    for (String directory : directories) {
      if (!SPECIAL.matcher(name).find()) {
        storage.stat(storage.qualify(Locations.child(directory, name))).ifPresent(found::add);
      } else if (storage.stat(directory).filter(FileEntry::isDirectory).isPresent()) {
        for (FileEntry child : storage.list(directory)) {
          // Not every locale can make a path of a garbled name, which is refused if it matches.
          Path childName = Path.of(child.name().replace('\ufffd', '?'));
          if (InputWalk.isCounted(child) && matcher.matches(childName)) {
            found.add(child);
          }
        }
      }
    }
    return found;
  }

  private static PathMatcher matcher(String name) {
    try {
      return FileSystems.getDefault().getPathMatcher("glob:" + name.replace("[^", "[!"));
    } catch (PatternSyntaxException e) {
      throw new JobException(
          Reason.InputNotFound,
          "no input is named " + name + ", and it is not a valid glob: " + e.getDescription(),
          e);
    }
  }
}
