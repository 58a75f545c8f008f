package io.wordmill.engine.text;

import io.wordmill.engine.records.Fields;
import io.wordmill.engine.records.RecordBatch;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import org.jspecify.annotations.Nullable;

/**
 * The step from records to text, for every format: tests {@code where}, finds the group, and passes
 * on the values of the text. For one thread.
 *
 * <p>A missing field is the empty text. A test holds if any value of its field passes, and a
 * negated test if none does. A text counts in each distinct group among its field's values. Where
 * another field lies in the same list as the text, only its values in the text's own element apply.
 */
final class RecordFilter {
  /** Takes the texts, as bounds in the batch's array. It may change their bytes. */
  interface Texts {
    void startRecord();

    /** Finishes the texts so far, and returns the groups to be set for the next. */
    Groups changeGroups();

    void add(int start, int end);
  }

  private final FieldFilter[] tests;
  private final @Nullable FieldFilter groupBy;
  private final boolean isTextNamed;
  private final boolean countsEmptyText;
  private long filtered;
  private long withoutText;

  RecordFilter(TextRules rules) {
    this.tests = rules.where().stream().map(FieldFilter::new).toArray(FieldFilter[]::new);
    FieldFilter.Compiled by = rules.groupBy();
    this.groupBy = by == null ? null : new FieldFilter(by);
    this.isTextNamed = rules.format().fields().isTextNamed();
    this.countsEmptyText = rules.takesWholeValues();
  }

  void select(RecordBatch batch, Texts texts) {
    for (int record = 0, first = 0; record < batch.records(); record++) {
      int limit = batch.endOf(record);
      boolean passes = select(batch, first, limit, texts);
      filtered += passes || batch.continuesRecord() ? 0 : 1;
      first = limit;
    }
  }

  boolean passesAll() {
    return tests.length == 0 && groupBy == null;
  }

  void countWithoutText(int records) {
    withoutText += records;
  }

  boolean admits(int field, byte[] text, int start, int end) {
    for (FieldFilter test : tests) {
      if (test.field() == field && !test.holdsFor(text, start, end)) {
        filtered++;
        return false;
      }
    }
    return true;
  }

  Counters counters() {
    Counters counters = Counters.NONE.plusIfAny(Counter.FILTERED_RECORDS, filtered);
    return isTextNamed ? counters.plus(Counter.RECORDS_WITHOUT_FIELD, withoutText) : counters;
  }

  /** Takes the entries of one record, and returns whether it passes. */
  private boolean select(RecordBatch batch, int first, int limit, Texts texts) {
    for (FieldFilter test : tests) {
      test.startRecord(first, limit);
    }
    if (groupBy != null) {
      groupBy.startRecord(first, limit);
    }
    texts.startRecord();
    boolean hasText = false;
    boolean hasEmptyList = false;
    boolean passes = false;
    for (int entry = first; entry < limit; entry++) {
      if (batch.field(entry) != Fields.TEXT) {
        continue;
      }
      boolean isValue = batch.start(entry) >= 0;
      hasText |= isValue;
      hasEmptyList |= !isValue;
      if (isValue && passes(batch, entry)) {
        passes = true;
        add(batch, entry, batch.start(entry), batch.end(entry), texts);
      }
    }
    if (hasText || !passes(batch, first)) {
      return passes;
    }
    withoutText++;
    if (countsEmptyText && !hasEmptyList) {
      add(batch, first, 0, 0, texts);
    }
    return true;
  }

  private boolean passes(RecordBatch batch, int entry) {
    boolean passes = true;
    for (int i = 0; i < tests.length && passes; i++) {
      passes =
          (batch.isTested() && tests[i].field() != Fields.FILE) || tests[i].holdsFor(batch, entry);
    }
    return passes;
  }

  private void add(RecordBatch batch, int entry, int start, int end, Texts texts) {
    if (groupBy != null && groupBy.movesToGroupsOf(batch, entry)) {
      groupBy.addGroups(batch, texts.changeGroups());
    }
    texts.add(start, end);
  }
}
