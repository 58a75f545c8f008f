package io.wordmill.engine.text;

import io.wordmill.engine.input.Boundaries;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Tokenizer;

/**
 * What a spec's options mean for reading.
 *
 * @param splitsByLine whether the tokenizer takes a line at a time
 * @param boundaries where the input may be cut
 */
record TextRules(
    Input input,
    Tokenizer tokenizer,
    InputFormat format,
    boolean splitsByLine,
    Boundaries boundaries,
    boolean countsLines) {

  /**
   * Whether ASCII may be lower-cased before splitting: it then moves no bound of a word or record.
   */
  boolean lowercasesText() {
    return tokenizer.lowercase()
        && tokenizer.normalize() == Tokenizer.Normalization.None
        && tokenizer.type() == Tokenizer.Type.Whitespace
        && input.recordDelimiter() == null;
  }

  static TextRules of(CountSpec spec, boolean countLines) {
    Input input = spec.input();
    Tokenizer tokenizer = spec.tokenizer();
    InputFormat format = InputFormat.of(input);
    boolean isWords = tokenizer.type() == Tokenizer.Type.Words;
    boolean splitsByLine = !isWords && tokenizer.type() != Tokenizer.Type.Whitespace;
    boolean findsLines = splitsByLine || !format.canCutInsideRecords();
    // Chinese has many words between one space and the next, so such a run may be as long as a
    // line.
    Boundaries whitespace =
        isWords ? new Boundaries.Whitespace(Limits.LINE_BYTES) : Boundaries.WHITESPACE;
    Boundaries boundaries =
        findsLines || tokenizer.ngrams() > 1 ? format.recordBoundaries() : whitespace;
    return new TextRules(
        input, tokenizer, format, splitsByLine, boundaries, countLines || findsLines);
  }
}
