package io.wordmill.spec;

import io.wordmill.spec.Option.Syntax;

/** How text becomes the words that are counted. */
public final class Tokenizer {
  /** The ways to find words in text. */
  public enum Type {
    Whitespace,
    Delimited,
    Words,
    Regex,
    Mapper,
    Whole;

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

  /** Starts a value of {@link #STOP_WORDS} that names lists which ship, and not a file. */
  public static final String BUILTIN = "builtin:";

  public static final OptionGroup GROUP = new OptionGroup("tokenizer");

  public static final Option<Type> TYPE =
      GROUP
          .value(
              "type",
              Type.class,
              "Whitespace splits as Hadoop's WordCount does, Delimited at a literal, Words at Unicode word boundaries. Regex takes each match, Whole takes the whole line or value, and Mapper runs your Hadoop Mapper class.")
          .flag("--tokenizer", "TYPE")
          .orElse(Type.Whitespace);

  public static final Option<String> DELIMITER =
      GROUP
          .text("delimiter", "Split lines into fields at this text, taken literally.")
          .flag("--delimiter", "TEXT")
          .syntax(Syntax.LITERAL)
          .neededBy(TYPE, Type.Delimited);

  public static final Option<Integer> FIELDS =
      GROUP
          .value("fields", Integer.class, "Skip lines that do not have exactly this many fields.")
          .flag("--fields", "N")
          .range(1, Limits.FIELDS)
          .onlyFor(TYPE, Type.Delimited);

  public static final Option<Integer> SKIP_FIELDS =
      GROUP
          .value("skipFields", Integer.class, "Leave out this many leading fields of each line.")
          .flag("--skip-fields", "N")
          .range(0, Limits.FIELDS)
          .orElse(0)
          .onlyFor(TYPE, Type.Delimited);

  public static final Option<String> PATTERN =
      GROUP
          .text("pattern", "Count each match of this RE2 pattern in a line, or its first group.")
          .flag("--pattern", "REGEX")
          .syntax(Syntax.LITERAL)
          .neededBy(TYPE, Type.Regex);

  public static final Option<String> MAPPER_JAR =
      GROUP
          .text("mapperJar", "The path of the jar that holds your Mapper.")
          .flag("--mapper-jar", "JAR")
          .neededBy(TYPE, Type.Mapper);

  public static final Option<String> MAPPER_CLASS =
      GROUP
          .text(
              "mapperClass", "Sum what this subclass of org.apache.hadoop.mapreduce.Mapper emits.")
          .flag("--mapper-class", "CLASS")
          .neededBy(TYPE, Type.Mapper);

  public static final Option<Boolean> LOWERCASE =
      GROUP.toggle(
          "lowercase", "--lowercase", "Lower-case each word, the same way in every locale.");

  public static final Option<Normalization> NORMALIZE =
      GROUP
          .value(
              "normalize",
              Normalization.class,
              "Bring each word to this Unicode normalization form.")
          .flag("--normalize", "FORM")
          .orElse(Normalization.None);

  public static final Option<String> STOP_WORDS =
      GROUP
          .text(
              "stopWords",
              "Leave out the words in this file, which has one on each line, or in lists that ship, such as builtin:en,de.")
          .flag("--stop-words", "FILE");

  public static final Option<Integer> NGRAMS =
      GROUP
          .value(
              "ngrams",
              Integer.class,
              "Count phrases of this many words within a line (or a paragraph or file record), joined by a space.")
          .flag("--ngrams", "N")
          .range(1, Limits.NGRAMS)
          .orElse(1);

  public static final Option<Boolean> ONCE_PER_RECORD =
      GROUP.toggle(
          "oncePerRecord",
          "--once-per-record",
          "Count a word at most once in each record, after folding: its document frequency.");

  private Tokenizer() {}
}
