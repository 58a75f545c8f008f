package io.wordmill.cli.job;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.cli.flags.Usage;
import io.wordmill.cli.terminal.ProcessStreams;
import io.wordmill.spec.Compression;
import io.wordmill.spec.Output;

/** The flags for {@code spec.output}. */
public final class OutputFlags {
  private static final String STANDARD_OUTPUT = "-";

  private static final Flag<String> PATH =
      Flag.text("-o --output", "DIR", "Write part files into this new directory.");
  public static final Flag<Boolean> OVERWRITE =
      Flag.toggle("--overwrite", "Replace an earlier output, once the new one is whole.");
  public static final Flag<Integer> TOP = Flag.number("--top", "Only the N most frequent words.");
  private static final Flag<Long> MIN_COUNT =
      Flag.of("--min-count", "N", Long.class, "Leave out words that occur fewer than N times.");
  public static final Flag<Output.Format> FORMAT =
      Flag.of("--format", "FORMAT", Output.Format.class, "Write tsv (the default), csv or jsonl.");
  private static final Flag<Compression> COMPRESSION =
      Flag.of(
          "--compression",
          "CODEC",
          Compression.class,
          "none (the default), gzip, bzip2, zstd, xz, deflate, snappy or lz4.");

  private OutputFlags() {}

  static void addTo(Usage usage) {
    usage.flags(PATH, OVERWRITE, TOP, MIN_COUNT, FORMAT, COMPRESSION);
  }

  static Output over(Output base, Arguments given) {
    Output.Format format = given.find(FORMAT).orElse(base.format());
    String path = given.find(PATH).orElse("");
    boolean isStandardOutput =
        path.equals(STANDARD_OUTPUT) || ProcessStreams.isStandardOutput(path);
    return new Output(
        isStandardOutput ? null : given.find(PATH).orElse(base.path()),
        given.find(OVERWRITE).orElse(base.overwrite()),
        given.find(MIN_COUNT).orElse(base.minCount()),
        given.find(TOP).orElse(base.top()),
        format,
        given.find(COMPRESSION).orElse(base.compression()),
        format == base.format() ? base.separator() : null);
  }
}
