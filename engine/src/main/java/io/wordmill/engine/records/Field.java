package io.wordmill.engine.records;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A field of a record, as an option names it.
 *
 * @param name as it was typed
 * @param path the names that lead to it. An index into an array is a name like {@code [0]}.
 * @param number the column, from 1, if the name is a number; otherwise 0
 */
public record Field(String name, List<String> path, int number) {
  private static final int MAX_DEPTH = 64;

  static Field of(String name) {
    boolean isNumber =
        !name.isEmpty() && name.length() < 10 && name.chars().allMatch(c -> c >= '0' && c <= '9');
    List<String> path = name.isEmpty() ? List.of() : Syntax.parse(name);
    if (path.size() > MAX_DEPTH) {
      throw new JobException(
          Reason.InvalidSpec, "a field's path is past the limit of " + MAX_DEPTH + " names");
    }
    return new Field(name, path, isNumber ? Integer.parseInt(name) : 0);
  }

  /** Dotted names, and jq's {@code .a[].b}, {@code .a[0]}, {@code ."a b"} and {@code .["a b"]}. */
  private static final class Syntax {
    private static final Pattern STEP =
        Pattern.compile(
            "(?:\\.?\\[\"([^\"]*)\"]|\\.\"([^\"]*)\"|(?:^|\\.)([^.\\[]+)|\\.?(\\[[0-9]{1,9}])|\\.?\\[])\\??");

    /** A name in neither syntax is taken literally. */
    static List<String> parse(String name) {
      List<String> path = new ArrayList<>();
      Matcher step = STEP.matcher(name).useAnchoringBounds(false);
      for (int at = name.equals(".") ? 1 : 0; at < name.length(); at = step.end()) {
        if (!step.region(at, name.length()).lookingAt()) {
          return List.of(name.split("\\.", -1));
        }
        for (int group = 1; group <= step.groupCount(); group++) {
          if (step.group(group) != null) {
            path.addAll(List.of(step.group(group).split("\\.", -1)));
          }
        }
      }
      return List.copyOf(path);
    }
  }
}
