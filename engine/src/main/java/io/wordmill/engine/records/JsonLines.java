package io.wordmill.engine.records;

import io.wordmill.engine.read.Boundaries;
import io.wordmill.engine.read.Records;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;

/** One JSON value on each line, of which the text of one field is counted. */
record JsonLines(Records lines, String field, Input.OnMalformed onMalformed)
    implements InputFormat {
  @Override
  public Boundaries recordBoundaries() {
    return lines;
  }

  @Override
  public boolean canCutInsideRecords() {
    return false;
  }

  @Override
  public Reader newReader(boolean countLines) {
    return new JsonField(this);
  }

  /** A field that is misspelt, or that holds only objects, would give an empty result. */
  @Override
  public void check(Counters mapped) {
    long records = mapped.get(Counter.JSON_RECORDS);
    if (records > 0 && mapped.get(Counter.RECORDS_WITHOUT_FIELD) == records) {
      throw new JobException(
          Reason.MalformedInput,
          "none of the "
              + records
              + " JSON records has text in the field "
              + field
              + (mapped.get(Counter.SKIPPED_VALUES) == 0
                  ? ": check " + Input.JSON_FIELD
                  : ", which holds objects: set "
                      + Input.JSON_FIELD
                      + " to "
                      + field
                      + ".NAME, where NAME is their field with the text"));
    }
  }
}
