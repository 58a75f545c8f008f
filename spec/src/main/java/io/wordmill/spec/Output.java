package io.wordmill.spec;

/** Which counts to keep, and where and how to write them. Without a path they go to a stream. */
public final class Output {
  /** How a word and its count are written. */
  public enum Format {
    Tsv,
    Csv,
    Jsonl,
    Parquet
  }

  public static final OptionGroup GROUP = new OptionGroup("output");

  public static final Option<String> PATH =
      GROUP
          .text("path", "The directory to create. It appears whole or not at all.")
          .flag("-o --output", "DIR")
          .required();

  public static final Option<Boolean> OVERWRITE =
      GROUP.toggle(
          "overwrite",
          "--overwrite",
          "Replace an earlier job's output, once the new one is whole.");

  public static final Option<Long> MIN_COUNT =
      GROUP
          .value("minCount", Long.class, "Leave out words that occur fewer times than this.")
          .flag("--min-count", "N")
          .range(1, Limits.MIN_COUNT)
          .orElse(1L);

  public static final Option<Integer> TOP =
      GROUP
          .value(
              "top",
              Integer.class,
              "Keep only this many words, in all or for each group: by count, then by word.")
          .flag("--top", "N")
          .range(1, Limits.TOP);

  public static final Option<Format> FORMAT =
      GROUP
          .value(
              "format",
              Format.class,
              "Tsv is Hadoop's format. Csv, Jsonl and Parquet can carry any word.")
          .flag("--format", "FORMAT")
          .orElse(Format.Tsv);

  public static final Option<Compression> COMPRESSION =
      GROUP
          .value("compression", Compression.class, "How part files are compressed.")
          .flag("--compression", "CODEC")
          .orElse(Compression.None);

  public static final Option<String> SEPARATOR =
      GROUP
          .text("separator", "The text between a word and its count, in place of a tab.")
          .range(0, Limits.OPTION_CHARS)
          .onlyFor(FORMAT, Format.Tsv);

  private Output() {}
}
