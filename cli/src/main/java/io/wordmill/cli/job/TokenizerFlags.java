package io.wordmill.cli.job;

import static io.wordmill.cli.job.JobFlags.either;
import static java.util.Objects.requireNonNullElse;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for {@code spec.tokenizer}. */
final class TokenizerFlags {
  @Option(
      names = "--tokenizer",
      paramLabel = "TYPE",
      description =
          "whitespace (the default), delimited, words, regex or mapper. --delimiter, --pattern and --mapper-class imply theirs.")
  Tokenizer.@Nullable Type type;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "Split lines at this text, taken literally.")
  @Nullable String delimiter;

  @Option(names = "--tab", description = "Split lines at tabs: --delimiter with a tab.")
  boolean tab;

  @Option(
      names = "--fields",
      paramLabel = "N",
      description = "Skip lines that do not have exactly N fields.")
  @Nullable Integer fields;

  @Option(
      names = "--skip-fields",
      paramLabel = "N",
      description = "Leave out the first N fields of each line.")
  @Nullable Integer skipFields;

  @Option(
      names = "--pattern",
      paramLabel = "REGEX",
      description = "Count each match of this RE2 pattern, or its first group.")
  @Nullable String pattern;

  @Option(names = "--mapper-jar", paramLabel = "JAR", description = "The jar with your Mapper.")
  @Nullable String mapperJar;

  @Option(
      names = "--mapper-class",
      paramLabel = "CLASS",
      description = "Sum what this Hadoop Mapper emits.")
  @Nullable String mapperClass;

  @Option(names = "--lowercase", description = "Lower-case each word.")
  @Nullable Boolean lowercase;

  @Option(
      names = "--normalize",
      paramLabel = "FORM",
      description = "Bring each word to the Unicode form nfc or nfkc.")
  Tokenizer.@Nullable Normalization normalize;

  @Option(
      names = "--stop-words",
      paramLabel = "FILE",
      description = "Leave out the words in this file, one to a line.")
  @Nullable String stopWords;

  @Option(
      names = "--ngrams",
      paramLabel = "N",
      description = "Count runs of N words within a line, from 1 to 5.")
  @Nullable Integer ngrams;

  Tokenizer over(Tokenizer base) {
    if (tab && delimiter != null) {
      throw new JobException(Reason.InvalidSpec, "give either --tab or --delimiter, not both");
    }
    Tokenizer.Type chosen = requireNonNullElse(either(type, impliedType()), base.type());
    // Another type makes the old type's own settings meaningless.
    Tokenizer kept = chosen == base.type() ? base : Tokenizer.WHITESPACE;
    return new Tokenizer(
        chosen,
        tab ? "\t" : either(delimiter, kept.delimiter()),
        either(fields, kept.fields()),
        requireNonNullElse(skipFields, kept.skipFields()),
        either(pattern, kept.pattern()),
        either(mapperJar, kept.mapperJar()),
        either(mapperClass, kept.mapperClass()),
        requireNonNullElse(lowercase, base.lowercase()),
        requireNonNullElse(normalize, base.normalize()),
        either(stopWords, base.stopWords()),
        requireNonNullElse(ngrams, base.ngrams()));
  }

  private Tokenizer.@Nullable Type impliedType() {
    if (tab || delimiter != null) {
      return Tokenizer.Type.Delimited;
    }
    if (pattern != null) {
      return Tokenizer.Type.Regex;
    }
    return mapperClass != null ? Tokenizer.Type.Mapper : null;
  }
}
