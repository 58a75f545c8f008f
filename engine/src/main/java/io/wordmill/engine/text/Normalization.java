package io.wordmill.engine.text;

import com.ibm.icu.text.Normalizer2;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;

/** Unicode normalization, in time that is linear in the text. */
final class Normalization {
  /** Putting the marks of one letter in order takes quadratic time. Languages use a handful. */
  private static final int MAX_MARKS = 10_000;

  private Normalization() {}

  static String apply(Tokenizer.Normalization form, String text) {
    if (form == Tokenizer.Normalization.None) {
      return text;
    }
    Normalizer2 normalizer =
        form == Tokenizer.Normalization.NFC
            ? Normalizer2.getNFCInstance()
            : Normalizer2.getNFKCInstance();
    if (normalizer.spanQuickCheckYes(text) == text.length()) {
      return text;
    }
    if (text.length() > MAX_MARKS) {
      checkMarks(text);
    }
    return normalizer.normalize(text);
  }

  private static void checkMarks(String text) {
    Normalizer2 decomposition = Normalizer2.getNFKDInstance();
    int marks = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      marks = decomposition.hasBoundaryBefore(text.codePointAt(i)) ? 0 : marks + 1;
      if (marks > MAX_MARKS) {
        throw new JobException(
            Reason.LimitExceeded,
            "a word is past the limit of "
                + MAX_MARKS
                + " combining marks in a row: use neither the Words tokenizer nor "
                + Tokenizer.NORMALIZE);
      }
    }
  }
}
