package io.wordmill.engine.records;

import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Option;
import io.wordmill.spec.Reason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * What one thread has seen of records and their fields. Only the whole job can tell that no record
 * has a field, so this travels as counters until {@link #check} reads and removes them.
 */
final class RecordTally {
  private static final String SEEN = "fieldSeen/";
  private static final String NAME = "fieldName/";
  private static final int MAX_NAMES = 30;
  private static final int MAX_NAME_CHARS = 60;

  private final Fields fields;
  private final boolean[] isSeen;

  /** The first in sorted order, so they do not depend on which thread read which file. */
  private final TreeSet<String> names = new TreeSet<>();

  private long skippedRecords;
  private long skippedValues;
  private long rowsAboveHeader;
  private long shortRows;
  private long filesWithoutField;

  RecordTally(Fields fields) {
    this.fields = fields;
    this.isSeen = new boolean[fields.list().size()];
  }

  void see(int field) {
    isSeen[field] = true;
  }

  boolean hasSeenAll() {
    return IntStream.range(fields.isTextNamed() ? 0 : 1, isSeen.length).allMatch(i -> isSeen[i]);
  }

  /** Notes the name of a field that exists. */
  void name(String name) {
    if (!name.isEmpty() && name.length() <= MAX_NAME_CHARS) {
      names.add(name);
    }
    if (names.size() > MAX_NAMES) {
      names.pollLast();
    }
  }

  void skipRecord() {
    skippedRecords++;
  }

  void skipValue() {
    skippedValues++;
  }

  void skipRowsAboveHeader(int rows) {
    rowsAboveHeader += rows;
  }

  void noteShortRow() {
    shortRows++;
  }

  void noteFileWithoutField() {
    filesWithoutField++;
  }

  Counters counters() {
    Map<String, Long> seen = new HashMap<>();
    for (int field = fields.isTextNamed() ? 0 : 1; field < isSeen.length; field++) {
      if (isSeen[field]) {
        seen.put(SEEN + field, 1L);
      }
    }
    if (!hasSeenAll()) {
      names.forEach(name -> seen.put(NAME + name, 1L));
    }
    return new Counters(seen)
        .plusIfAny(Counter.SKIPPED_RECORDS, skippedRecords)
        .plusIfAny(Counter.SKIPPED_VALUES, skippedValues)
        .plusIfAny(Counter.ROWS_ABOVE_HEADER, rowsAboveHeader)
        .plusIfAny(Counter.SHORT_ROWS, shortRows)
        .plusIfAny(Counter.FILES_WITHOUT_FIELD, filesWithoutField);
  }

  /** Fails a job whose records were all skipped, or all lack a field. Returns the real counters. */
  static Counters check(Fields fields, Counters mapped) {
    long records = mapped.get(Counter.RECORDS) + mapped.get(Counter.JSON_RECORDS);
    long skipped = mapped.get(Counter.SKIPPED_RECORDS);
    if (records == 0 && skipped > 0) {
      throw new JobException(
          Reason.MalformedInput,
          "all "
              + skipped
              + " records are malformed: run without "
              + Input.ON_MALFORMED
              + " to see what is wrong with the first");
    }
    for (int field = fields.isTextNamed() ? 0 : 1; field < fields.list().size(); field++) {
      if (records > 0 && !mapped.values().containsKey(SEEN + field)) {
        throw missing(fields, field, records, mapped);
      }
    }
    return mapped.builtIn();
  }

  private static JobException missing(Fields fields, int index, long records, Counters mapped) {
    Field field = fields.list().get(index);
    Option<?> option = fields.optionOf(index);
    List<String> names =
        mapped.values().keySet().stream()
            .filter(key -> key.startsWith(NAME))
            .map(key -> key.substring(NAME.length()))
            .limit(MAX_NAMES)
            .toList();
    boolean isJson = mapped.get(Counter.JSON_RECORDS) > 0;
    String inside = String.join(".", field.path()) + ".";
    String remedy;
    if (mapped.get(Counter.SKIPPED_VALUES) > 0
        && names.stream().anyMatch(name -> name.startsWith(inside))) {
      remedy =
          ", which holds objects: set "
              + option
              + " to "
              + inside
              + "NAME, where NAME is their field with the text";
    } else if (isJson && !field.path().isEmpty() && field.path().getFirst().startsWith("[")) {
      remedy =
          ": check "
              + option
              + ". In a file that is one array, the elements are the records, so leave out the first index";
    } else if (names.isEmpty() && !isJson && field.number() == 0) {
      remedy =
          ": the columns of text are numbered from 1. For a named field, give "
              + Input.JSON_FIELD
              + " or "
              + Input.FORMAT;
    } else if (!isJson && field.number() > 0) {
      remedy =
          ": they have fewer columns. Check "
              + option
              + " and "
              + Input.COLUMN_SEPARATOR
              + "; if the number is a name in a header, write .\""
              + field.name()
              + '"';
    } else {
      remedy = ": check " + option;
    }
    String problem =
        "none of the "
            + records
            + (isJson ? " JSON" : "")
            + " records has "
            + (index == Fields.TEXT ? "text in " : "")
            + "the field "
            + field.name()
            + remedy;
    String listed = names.isEmpty() ? "" : "Their fields include " + String.join(", ", names);
    // A header below other rows may be a row of data.
    return listed.isEmpty() || mapped.get(Counter.ROWS_ABOVE_HEADER) > 0
        ? new JobException(Reason.MalformedInput, problem).quoting(listed)
        : new JobException(Reason.MalformedInput, problem + ". " + listed);
  }
}
