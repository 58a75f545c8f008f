package io.wordmill.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** How text becomes the words that are counted. */
public record Tokenizer(
    @JsonPropertyDescription(
            "Whitespace splits as Hadoop's WordCount does, Delimited at a literal, Words at Unicode word boundaries. Regex takes each match, and Mapper runs your Hadoop Mapper class.")
        @Default("Whitespace")
        Type type,
    @JsonPropertyDescription("Delimited: the literal text between fields.")
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String delimiter,
    @JsonPropertyDescription("Delimited: skip lines that do not have exactly this many fields.")
        @Min(1)
        @Max(Limits.FIELDS)
        @Nullable Integer fields,
    @JsonPropertyDescription("Delimited: how many leading fields of each line are not counted.")
        @Default("0")
        @Min(0)
        @Max(Limits.FIELDS)
        Integer skipFields,
    @JsonPropertyDescription(
            "Regex: an RE2 pattern. Each match in a line, or its first group, is a word.")
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String pattern,
    @JsonPropertyDescription("Mapper: the path of the jar that holds mapperClass.")
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String mapperJar,
    @JsonPropertyDescription(
            "Mapper: the name of a subclass of org.apache.hadoop.mapreduce.Mapper.")
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String mapperClass,
    @JsonPropertyDescription("Lower-case each word, the same way in every locale.")
        @Default("false")
        Boolean lowercase,
    @JsonPropertyDescription("Bring each word to this Unicode normalization form.") @Default("None")
        Normalization normalize,
    @JsonPropertyDescription("The path of a file of words to leave out, one to a line.")
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String stopWords,
    @JsonPropertyDescription("Count runs of this many words within a line, joined by a space.")
        @Default("1")
        @Min(1)
        @Max(Limits.NGRAMS)
        Integer ngrams) {

  public static final Tokenizer WHITESPACE =
      new Tokenizer(
          Type.Whitespace, null, null, 0, null, null, null, false, Normalization.None, null, 1);

  /** The ways to find words in text. */
  public enum Type {
    Whitespace,
    Delimited,
    Words,
    Regex,
    Mapper;

    public boolean splitsAtSpaces() {
      return this == Whitespace || this == Words;
    }
  }

  /** Unicode normalization forms. */
  public enum Normalization {
    None,
    NFC,
    NFKC
  }

  public Tokenizer {
    type = requireNonNullElse(type, Type.Whitespace);
    skipFields = requireNonNullElse(skipFields, 0);
    lowercase = requireNonNullElse(lowercase, false);
    normalize = requireNonNullElse(normalize, Normalization.None);
    ngrams = requireNonNullElse(ngrams, 1);
  }
}
