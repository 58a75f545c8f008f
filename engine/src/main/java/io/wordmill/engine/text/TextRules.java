package io.wordmill.engine.text;

import io.wordmill.engine.input.Boundaries;
import io.wordmill.engine.input.Records;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Tokenizer;

/**
 * What a spec's options mean for reading.
 *
 * @param splitsByLine whether the words depend on where lines end, beyond their being whitespace
 * @param boundaries where the input may be cut
 */
record TextRules(
    Input input,
    Tokenizer tokenizer,
    boolean splitsByLine,
    Boundaries boundaries,
    boolean countsLines) {

  static TextRules of(CountSpec spec, boolean countLines) {
    Input input = spec.input();
    Tokenizer tokenizer = spec.tokenizer();
    boolean isWords = tokenizer.type() == Tokenizer.Type.Words;
    boolean splitsByLine =
        tokenizer.ngrams() > 1 || !(isWords || tokenizer.type() == Tokenizer.Type.Whitespace);
    if (splitsByLine || input.jsonField() != null || input.recordDelimiter() != null) {
      return new TextRules(input, tokenizer, splitsByLine, Records.of(input), true);
    }
    // Chinese has many words between one space and the next, so such a run may be as long as a
    // line.
    Boundaries boundaries =
        isWords ? new Boundaries.Whitespace(Limits.LINE_BYTES) : Boundaries.WHITESPACE;
    return new TextRules(input, tokenizer, false, boundaries, countLines);
  }
}
