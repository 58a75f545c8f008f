package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.records.Fields;
import io.wordmill.engine.records.RecordBatch;
import io.wordmill.engine.text.regex.Matcher;
import io.wordmill.engine.text.regex.Program;
import io.wordmill.spec.FieldTest;
import io.wordmill.spec.Option;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One test of {@code where}, or {@code groupBy}, applied to the values of its field. For one
 * thread.
 */
final class FieldFilter {
  /**
   * What all threads share.
   *
   * @param field an index of {@link Fields}
   */
  record Compiled(FieldTest test, int field, @Nullable Program pattern) {
    static Compiled of(FieldTest test, Option<?> option, Fields fields) {
      return new Compiled(
          test,
          fields.indexOf(test.field()),
          test.isPattern() ? Program.compile(test.operand(), option) : null);
    }
  }

  private static final byte[] EMPTY = new byte[Bytes.PADDING];

  private final int field;
  private final boolean isNegated;
  private final byte[] operand;
  private final @Nullable Matcher matcher;

  /** The entries that go with the current text: those of its element, or of its whole record. */
  private int from;

  private int to;
  private int limit;
  private boolean isNewRecord;
  private boolean holds;
  private @Nullable String path;

  FieldFilter(Compiled compiled) {
    this.field = compiled.field();
    this.isNegated = compiled.test().isNegated();
    this.operand = compiled.test().operand().getBytes(UTF_8);
    Program pattern = compiled.pattern();
    this.matcher = pattern == null ? null : new Matcher(pattern);
  }

  int field() {
    return field;
  }

  /** For a field with one value. */
  boolean holdsFor(byte[] text, int start, int end) {
    return passes(text, start, end) != isNegated;
  }

  void startRecord(int firstEntry, int entryLimit) {
    to = firstEntry;
    limit = entryLimit;
    isNewRecord = true;
  }

  /** Takes the entries of a record's texts in ascending order. */
  boolean holdsFor(RecordBatch batch, int text) {
    if (moveTo(batch, text)) {
      holds = anyValuePasses(batch) != isNegated;
    }
    return holds;
  }

  /** Returns whether this text's groups may differ from the last text's. */
  boolean movesToGroupsOf(RecordBatch batch, int text) {
    if (field != Fields.TEXT) {
      return moveTo(batch, text);
    }
    // Each text is grouped by itself, and not by the record's other texts.
    from = text;
    to = Math.min(text + 1, limit);
    return true;
  }

  void addGroups(RecordBatch batch, Groups groups) {
    groups.clear();
    if (field == Fields.FILE) {
      byte[] name = paddedPath(batch);
      addGroup(name, 0, name.length - Bytes.PADDING, groups);
    }
    for (int entry = from; entry < to; entry++) {
      if (isValue(batch, entry)) {
        addGroup(batch.bytes(), batch.start(entry), batch.end(entry), groups);
      }
    }
    if (groups.size() == 0) {
      groups.add(EMPTY, 0, 0);
    }
  }

  /** Returns whether the values to look at have changed. */
  private boolean moveTo(RecordBatch batch, int text) {
    if (field == Fields.FILE) {
      boolean isNewFile = !batch.path().equals(path);
      path = batch.path();
      from = to;
      return isNewFile;
    }
    if (text < to && !isNewRecord) {
      return false;
    }
    isNewRecord = false;
    do {
      from = to;
      while (to < limit && !endsElement(batch, to)) {
        to++;
      }
      to = Math.min(to + 1, limit);
    } while (to <= text && to < limit);
    return true;
  }

  private boolean endsElement(RecordBatch batch, int entry) {
    return batch.start(entry) == RecordBatch.END_OF_ELEMENT && batch.field(entry) == field;
  }

  private boolean isValue(RecordBatch batch, int entry) {
    return batch.field(entry) == field && batch.start(entry) >= 0;
  }

  private boolean anyValuePasses(RecordBatch batch) {
    if (field == Fields.FILE) {
      byte[] name = paddedPath(batch);
      return passes(name, 0, name.length - Bytes.PADDING);
    }
    boolean hasValue = false;
    for (int entry = from; entry < to; entry++) {
      if (isValue(batch, entry)) {
        if (passes(batch.bytes(), batch.start(entry), batch.end(entry))) {
          return true;
        }
        hasValue = true;
      }
    }
    return !hasValue && passes(EMPTY, 0, 0);
  }

  private boolean passes(byte[] text, int start, int end) {
    return matcher == null
        ? Arrays.equals(text, start, end, operand, 0, operand.length)
        : matcher.find(text, start, end);
  }

  /** A value with no match is in the empty group. */
  private void addGroup(byte[] text, int start, int end, Groups groups) {
    if (matcher == null) {
      groups.add(text, start, end);
    } else if (matcher.find(text, start, end)) {
      groups.add(text, matcher.foundStart(), matcher.foundEnd());
    } else {
      groups.add(EMPTY, 0, 0);
    }
  }

  private static byte[] paddedPath(RecordBatch batch) {
    byte[] name = batch.path().getBytes(UTF_8);
    return Arrays.copyOf(name, name.length + Bytes.PADDING);
  }
}
