package io.wordmill.formats;

import static java.util.stream.Collectors.joining;

import io.wordmill.engine.records.Field;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.text.Normalizer;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The names of one file's columns, in order. */
public record ColumnNames(String path, String format, List<String> names) {
  public static final int MISSING = -1;

  private static final int MOST_LISTED = 30;
  private static final int MOST_LISTED_CHARS = 60;

  /** The index of a field's column, or {@link #MISSING}. The closest spelling wins. */
  public int find(Field field) {
    for (Predicate<String> spelling : spellingsOf(field)) {
      int[] found =
          IntStream.range(0, names.size()).filter(i -> spelling.test(names.get(i))).toArray();
      if (found.length > 1) {
        throw new JobException(
            Reason.MalformedInput,
            path
                + " has "
                + found.length
                + " columns named "
                + field.name()
                + ": rename one, or give a number");
      }
      if (found.length == 1) {
        return found[0];
      }
    }
    return field.number() > 0 && field.number() <= names.size() ? field.number() - 1 : MISSING;
  }

  /** As {@link #find}, for the text: without its column, a whole file would be left out. */
  public int require(Field text) {
    int index = text.name().isEmpty() ? MISSING : find(text);
    if (index == MISSING) {
      throw new JobException(
          Reason.MalformedInput,
          lacking(text, "") + ": set " + Input.COLUMN + " to one of " + listed());
    }
    return index;
  }

  /** Says that the text's column is not named, or is not in some place of the file. */
  public String lacking(Field text, String where) {
    return text.name().isEmpty()
        ? path + " is " + format + ", which has columns"
        : path + " has no column " + text.name() + where;
  }

  /** The first names, for a message. */
  public String listed() {
    return names.stream()
        .filter(name -> !name.isBlank())
        .limit(MOST_LISTED)
        .map(
            name ->
                name.length() > MOST_LISTED_CHARS
                    ? name.substring(0, MOST_LISTED_CHARS) + "..."
                    : name)
        .collect(joining(", ", "", names.size() > MOST_LISTED ? ", ..." : ""));
  }

  /** Whether one of these names is the field's. */
  public static boolean includes(List<String> names, Field field) {
    return spellingsOf(field).stream().anyMatch(spelling -> names.stream().anyMatch(spelling));
  }

  private static List<Predicate<String>> spellingsOf(Field field) {
    String dotted = String.join(".", field.path());
    return List.of(
        field.name()::equals,
        name -> isSame(name, field.name()),
        dotted::equals,
        name -> isSame(name, dotted));
  }

  /** Ignores case, how accents are encoded, and outer spaces, no-break ones too. */
  private static boolean isSame(String one, String other) {
    return bare(one).equalsIgnoreCase(bare(other));
  }

  private static String bare(String name) {
    return Normalizer.normalize(name.replace('\u00a0', ' ').strip(), Normalizer.Form.NFC);
  }
}
