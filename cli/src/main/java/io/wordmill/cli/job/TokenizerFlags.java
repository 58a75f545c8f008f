package io.wordmill.cli.job;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.cli.flags.Usage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import io.wordmill.spec.Tokenizer.Normalization;

/** The flags for {@code spec.tokenizer}. */
final class TokenizerFlags {
  private static final Flag<Tokenizer.Type> TYPE =
      Flag.of(
          "--tokenizer",
          "TYPE",
          Tokenizer.Type.class,
          "whitespace (the default), delimited, words, regex or mapper. --delimiter, --pattern and --mapper-class imply theirs.");
  static final Flag<String> DELIMITER =
      Flag.literal("--delimiter", "TEXT", "Split lines at this text, taken literally.");
  private static final Flag<Boolean> TAB =
      Flag.toggle("--tab", "Split lines at tabs: --delimiter with a tab.");
  private static final Flag<Integer> FIELDS =
      Flag.number("--fields", "Skip lines that do not have exactly N fields.");
  private static final Flag<Integer> SKIP_FIELDS =
      Flag.number("--skip-fields", "Leave out the first N fields of each line.");
  private static final Flag<String> PATTERN =
      Flag.literal(
          "--pattern", "REGEX", "Count each match of this RE2 pattern, or its first group.");
  private static final Flag<String> MAPPER_JAR =
      Flag.text("--mapper-jar", "JAR", "The jar with your Mapper.");
  private static final Flag<String> MAPPER_CLASS =
      Flag.text("--mapper-class", "CLASS", "Sum what this Hadoop Mapper emits.");
  private static final Flag<Boolean> LOWERCASE =
      Flag.toggle("--lowercase", "Lower-case each word.");
  private static final Flag<Normalization> NORMALIZE =
      Flag.of(
          "--normalize", "FORM", Normalization.class, "Bring each word to Unicode's nfc or nfkc.");
  private static final Flag<String> STOP_WORDS =
      Flag.text("--stop-words", "FILE", "Leave out the words in this file, one to a line.");
  private static final Flag<Integer> NGRAMS =
      Flag.number("--ngrams", "Count runs of N words within a line, from 1 to 5.");

  private TokenizerFlags() {}

  static void addTo(Usage usage) {
    usage.flags(TYPE, LOWERCASE, NORMALIZE, STOP_WORDS, NGRAMS);
    usage.flags(DELIMITER, TAB, FIELDS, SKIP_FIELDS, PATTERN, MAPPER_JAR, MAPPER_CLASS);
  }

  static Tokenizer over(Tokenizer base, Arguments given) {
    if (given.has(TAB) && given.find(DELIMITER).isPresent()) {
      throw new JobException(Reason.InvalidSpec, "give either --tab or --delimiter, not both");
    }
    Tokenizer.Type type = given.find(TYPE).orElse(impliedType(base.type(), given));
    // Another type makes the old type's own settings meaningless.
    Tokenizer kept = type == base.type() ? base : Tokenizer.WHITESPACE;
    return new Tokenizer(
        type,
        given.has(TAB) ? "\t" : given.find(DELIMITER).orElse(kept.delimiter()),
        given.find(FIELDS).orElse(kept.fields()),
        given.find(SKIP_FIELDS).orElse(kept.skipFields()),
        given.find(PATTERN).orElse(kept.pattern()),
        given.find(MAPPER_JAR).orElse(kept.mapperJar()),
        given.find(MAPPER_CLASS).orElse(kept.mapperClass()),
        given.find(LOWERCASE).orElse(base.lowercase()),
        given.find(NORMALIZE).orElse(base.normalize()),
        given.find(STOP_WORDS).orElse(base.stopWords()),
        given.find(NGRAMS).orElse(base.ngrams()));
  }

  private static Tokenizer.Type impliedType(Tokenizer.Type otherwise, Arguments given) {
    if (given.has(TAB) || given.find(DELIMITER).isPresent()) {
      return Tokenizer.Type.Delimited;
    }
    if (given.find(PATTERN).isPresent()) {
      return Tokenizer.Type.Regex;
    }
    return given.find(MAPPER_CLASS).isPresent() ? Tokenizer.Type.Mapper : otherwise;
  }
}
