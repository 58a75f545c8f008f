package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Scan;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Tokenizer;
import org.jspecify.annotations.Nullable;

/**
 * Splits a line as {@code String.split} does at a literal: leading and inner empty fields stay,
 * trailing ones go, and an empty line is one empty field.
 */
final class DelimitedSplitter implements Splitter {
  private static final int MASK_BYTES = 64;

  private final byte[] delimiter;
  private final @Nullable Integer fields;
  private final int skipFields;
  private long skippedLines;

  DelimitedSplitter(CountSpec spec) {
    this.delimiter = spec.get(Tokenizer.DELIMITER).getBytes(UTF_8);
    this.fields = spec.getOrNull(Tokenizer.FIELDS);
    this.skipFields = spec.get(Tokenizer.SKIP_FIELDS);
  }

  @Override
  public void split(int start, int end, Batch words) {
    int kept = endOfLastField(words.text(), start, end);
    boolean hasFields = kept > start || start == end;
    if (fields != null
        && (!hasFields || addFields(start, kept, Integer.MAX_VALUE, words) != fields)) {
      skippedLines++;
    } else if (hasFields) {
      addFields(start, kept, skipFields, words);
    }
  }

  @Override
  public Counters counters() {
    return fields == null ? Counters.NONE : Counters.NONE.plus(Counter.SKIPPED_LINES, skippedLines);
  }

  /** Adds all but the first {@code skip} fields, and returns how many there are in all. */
  private int addFields(int start, int end, int skip, Batch words) {
    byte[] text = words.text();
    int count = 0;
    int fieldStart = start;
    for (int block = start; block < end; block += MASK_BYTES) {
      long candidates = Scan.maskOf(text, block, Math.min(end - block, MASK_BYTES), delimiter[0]);
      for (; candidates != 0; candidates &= candidates - 1) {
        int position = block + Long.numberOfTrailingZeros(candidates);
        if (delimiter.length == 1 || (position >= fieldStart && isDelimiter(text, position, end))) {
          if (count++ >= skip) {
            words.add(fieldStart, position);
          }
          fieldStart = position + delimiter.length;
        }
      }
    }
    if (count >= skip) {
      words.add(fieldStart, end);
    }
    return count + 1;
  }

  /** Where the last field that is not empty ends. Only a search from the left knows, in "aaa". */
  private int endOfLastField(byte[] text, int start, int end) {
    if (end - start < delimiter.length || !isDelimiter(text, end - delimiter.length, end)) {
      return end;
    }
    int kept = start;
    for (int fieldStart = start; fieldStart < end; ) {
      int fieldEnd = Scan.indexOf(text, fieldStart, end, delimiter);
      kept = fieldEnd > fieldStart ? fieldEnd : kept;
      fieldStart = fieldEnd + delimiter.length;
    }
    return kept;
  }

  private boolean isDelimiter(byte[] text, int position, int end) {
    return position + delimiter.length <= end && Scan.isAt(text, position, delimiter);
  }
}
