package io.wordmill.cli.job;

import static io.wordmill.cli.job.JobFlags.either;
import static java.util.Objects.requireNonNullElse;

import io.wordmill.spec.Compression;
import io.wordmill.spec.Output;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for {@code spec.output}. */
final class OutputFlags {
  private static final String STANDARD_OUTPUT = "-";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write part files into this new directory.")
  @Nullable String path;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier output, once the new one is whole.")
  @Nullable Boolean overwrite;

  @Option(names = "--top", paramLabel = "N", description = "Keep only the N most frequent words.")
  @Nullable Integer top;

  @Option(
      names = "--min-count",
      paramLabel = "N",
      description = "Leave out words that occur fewer than N times.")
  @Nullable Long minCount;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "tsv (the default), csv or jsonl.")
  Output.@Nullable Format format;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description = "none (the default), gzip, bzip2, zstd, xz, deflate, snappy or lz4.")
  @Nullable Compression compression;

  Output over(Output base) {
    Output.Format chosen = requireNonNullElse(format, base.format());
    return new Output(
        STANDARD_OUTPUT.equals(path) ? null : either(path, base.path()),
        requireNonNullElse(overwrite, base.overwrite()),
        requireNonNullElse(minCount, base.minCount()),
        either(top, base.top()),
        chosen,
        requireNonNullElse(compression, base.compression()),
        chosen == base.format() ? base.separator() : null);
  }
}
