package io.wordmill.spec;

/** The stated limits. Each is set above real use, and passing one is refused by name. */
public final class Limits {
  public static final int WORD_BYTES = 16 << 20;

  /** Applies only where a tokenizer needs whole lines. */
  public static final int LINE_BYTES = 64 << 20;

  public static final int FILES = 20_000_000;

  /** The most completions that an Indexed Job with per-index retry takes at any parallelism. */
  public static final int SPLITS = 100_000;

  public static final int PARTITIONS = 10_000;

  public static final int TOP = 10_000_000;
  public static final int NGRAMS = 16;
  public static final int FIELDS = 1_000_000;
  public static final long MIN_COUNT = 1_000_000_000_000_000L;

  /**
   * Paths or globs in one list of a WordCountJob. The command takes as many as the shell passes.
   */
  public static final int LIST_ITEMS = 1_000;

  /** The length of a path, pattern or delimiter. */
  public static final int OPTION_CHARS = 4_096;

  private Limits() {}
}
