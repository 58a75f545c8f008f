package io.wordmill.engine.records;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a JSON value is in relation to the wanted fields: one state of an automaton over the names
 * and indexes that lead to it. Immutable once built.
 */
final class JsonPaths {
  private static final int[] NONE = {};

  /** The fields whose path ends here. */
  final int[] ending;

  /** The fields whose path ends here or further in. */
  final int[] within;

  private final Map<String, JsonPaths> members = new HashMap<>();
  private final Map<Integer, JsonPaths> indexed = new HashMap<>();

  /** A path leads through every element of an array, unless it names an index. */
  private @Nullable JsonPaths otherElements;

  /** What is left of one field's path. */
  private record Rest(int field, List<String> path) {
    boolean needsIndex() {
      return !path.isEmpty() && path.getFirst().matches("\\[[0-9]{1,9}]");
    }

    Rest after(int names) {
      return new Rest(field, path.subList(names, path.size()));
    }

    /** The generated methods take 25 ms to link at start-up. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Rest that && field == that.field && path.equals(that.path);
    }

    @Override
    public int hashCode() {
      return 31 * field + path.hashCode();
    }
  }

  private JsonPaths(List<Rest> rests) {
    this.ending =
        rests.stream().filter(rest -> rest.path.isEmpty()).mapToInt(Rest::field).toArray();
    this.within = rests.stream().mapToInt(Rest::field).toArray();
  }

  static JsonPaths of(List<Field> fields) {
    List<Rest> rests = new ArrayList<>();
    for (Field field : fields) {
      rests.add(new Rest(rests.size(), field.path()));
    }
    return of(rests, new HashMap<>());
  }

  /** Null if no wanted field is in this member. */
  @Nullable JsonPaths member(String name) {
    return members.get(name);
  }

  /** Null if no wanted field is in this element. */
  @Nullable JsonPaths element(int index) {
    return indexed.isEmpty() ? otherElements : indexed.getOrDefault(index, otherElements);
  }

  /** The fields in each element of an array here, if the text is one of them. */
  int[] fieldsBesideText() {
    return otherElements != null && otherElements.within[0] == Fields.TEXT
        ? otherElements.within
        : NONE;
  }

  private static JsonPaths of(List<Rest> rests, Map<List<Rest>, JsonPaths> known) {
    JsonPaths paths = known.get(rests);
    if (paths == null) {
      paths = new JsonPaths(rests);
      known.put(rests, paths);
      paths.linkMembers(rests, known);
      paths.linkElements(rests, known);
    }
    return paths;
  }

  /** A member's name may itself hold dots, and so match several names of a path. */
  private void linkMembers(List<Rest> rests, Map<List<Rest>, JsonPaths> known) {
    Map<String, List<Rest>> byName = new HashMap<>();
    for (Rest rest : rests) {
      for (int names = 1; names <= rest.path.size(); names++) {
        byName
            .computeIfAbsent(String.join(".", rest.path.subList(0, names)), _ -> new ArrayList<>())
            .add(rest.after(names));
      }
    }
    byName.forEach((name, inside) -> members.put(name, of(inside, known)));
  }

  private void linkElements(List<Rest> rests, Map<List<Rest>, JsonPaths> known) {
    List<Rest> others = rests.stream().filter(rest -> !rest.needsIndex()).toList();
    otherElements = others.isEmpty() ? null : of(others, known);
    for (Rest rest : rests) {
      if (rest.needsIndex()) {
        String index = rest.path.getFirst();
        List<Rest> inside =
            rests.stream()
                .filter(each -> !each.needsIndex() || each.path.getFirst().equals(index))
                .map(each -> each.needsIndex() ? each.after(1) : each)
                .toList();
        indexed.put(Integer.valueOf(index.substring(1, index.length() - 1)), of(inside, known));
      }
    }
  }
}
