package io.wordmill.spec;

/** How a job divides into tasks. A WordCountJob has these among the settings of its stages. */
public final class Sizing {
  public static final Option<Long> SPLIT_SIZE =
      new Option<Long>(
              "map",
              "splitSize",
              Long.class,
              "Bytes of input for each mapper, such as 1024 or 64Mi. Chosen from the input if unset.")
          .flag("--split-size", "SIZE")
          .syntax(Option.Syntax.SIZE)
          .range(1, Long.MAX_VALUE);

  public static final Option<Integer> PARTITIONS =
      new Option<Integer>(
              "reduce",
              "partitions",
              Integer.class,
              "The number of part files. Chosen from the input's size if unset: 1 up to 4 GiB.")
          .flag("--partitions", "N")
          .range(1, Limits.PARTITIONS);

  private Sizing() {}
}
