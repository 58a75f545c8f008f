package io.wordmill.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Which counts to keep, and where and how to write them. Without a path they go to a stream. */
public record Output(
    @JsonPropertyDescription("The directory to create. It appears whole or not at all.")
        @Required
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String path,
    @JsonPropertyDescription("Replace an earlier job's output, once the new one is whole.")
        @Default("false")
        Boolean overwrite,
    @JsonPropertyDescription("Leave out words that occur fewer times than this.")
        @Default("1")
        @Min(1)
        @Max(Limits.MIN_COUNT)
        Long minCount,
    @JsonPropertyDescription(
            "Keep only this many words over all partitions: by count, then by word.")
        @Min(1)
        @Max(Limits.TOP)
        @Nullable Integer top,
    @JsonPropertyDescription("Tsv is Hadoop's format. Csv and Jsonl can carry any word.")
        @Default("Tsv")
        Format format,
    @JsonPropertyDescription("How part files are compressed.") @Default("None")
        Compression compression,
    @JsonPropertyDescription("Tsv: the text between a word and its count, in place of a tab.")
        @Size(max = Limits.OPTION_CHARS)
        @Nullable String separator) {

  public static final Output STREAM =
      new Output(null, false, 1L, null, Format.Tsv, Compression.None, null);

  /** How a word and its count are written. */
  public enum Format {
    Tsv,
    Csv,
    Jsonl
  }

  public Output {
    overwrite = requireNonNullElse(overwrite, false);
    minCount = requireNonNullElse(minCount, 1L);
    format = requireNonNullElse(format, Format.Tsv);
    compression = requireNonNullElse(compression, Compression.None);
  }

  public static Output to(String path) {
    return STREAM.withPath(path);
  }

  public Output withPath(@Nullable String newPath) {
    return new Output(newPath, overwrite, minCount, top, format, compression, separator);
  }
}
