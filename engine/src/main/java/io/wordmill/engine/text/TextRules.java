package io.wordmill.engine.text;

import io.wordmill.engine.read.Boundaries;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.FieldTest;
import io.wordmill.spec.Input;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a spec's options mean for reading.
 *
 * @param splitsByLine whether the tokenizer takes a line at a time
 * @param boundaries where the input may be cut
 */
record TextRules(
    CountSpec spec,
    InputFormat format,
    boolean splitsByLine,
    Boundaries boundaries,
    boolean countsLines,
    List<FieldFilter.Compiled> where,
    FieldFilter.@Nullable Compiled groupBy) {

  /**
   * Whether ASCII may be lower-cased before splitting: it then moves no bound of a word or record.
   */
  boolean lowercasesText() {
    return spec.get(Tokenizer.LOWERCASE)
        && spec.get(Tokenizer.NORMALIZE) == Tokenizer.Normalization.None
        && spec.get(Tokenizer.TYPE) == Tokenizer.Type.Whitespace
        && spec.getOrNull(Input.RECORD_DELIMITER) == null;
  }

  /** Whether a field's value is one term, line ends and all. */
  boolean takesWholeValues() {
    return spec.get(Tokenizer.TYPE) == Tokenizer.Type.Whole && !spec.isSet(Input.RECORD);
  }

  /** Otherwise each distinct word is folded after counting, which is far less work. */
  boolean foldsBeforeCounting() {
    return spec.get(Tokenizer.NGRAMS) > 1
        || (spec.get(Tokenizer.ONCE_PER_RECORD) && Folding.isNeeded(spec));
  }

  static TextRules of(CountSpec spec, InputFormat format, boolean countLines) {
    boolean isWords = spec.get(Tokenizer.TYPE) == Tokenizer.Type.Words;
    boolean splitsByLine = !isWords && spec.get(Tokenizer.TYPE) != Tokenizer.Type.Whitespace;
    boolean findsLines = splitsByLine || !format.canCutInsideRecords();
    // Chinese has many words between one space and the next, so such a token may be as long as a
    // line.
    Boundaries whitespace =
        isWords ? new Boundaries.Whitespace(Limits.LINE_BYTES) : Boundaries.WHITESPACE;
    Boundaries boundaries =
        findsLines || spec.get(Tokenizer.NGRAMS) > 1 ? format.recordBoundaries() : whitespace;
    List<FieldFilter.Compiled> where = new ArrayList<>();
    for (String test : spec.get(Input.WHERE)) {
      where.add(FieldFilter.Compiled.of(FieldTest.ofWhere(test), Input.WHERE, format.fields()));
    }
    String by = spec.getOrNull(Input.GROUP_BY);
    return new TextRules(
        spec,
        format,
        splitsByLine,
        boundaries,
        countLines || findsLines,
        where,
        by == null
            ? null
            : FieldFilter.Compiled.of(FieldTest.ofGroupBy(by), Input.GROUP_BY, format.fields()));
  }
}
