package io.wordmill.hadoop.config;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Option;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Sizing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brings the Hadoop properties that change a result into the spec, or refuses them. */
public final class JobProperties {
  /** The size of a split on Hadoop, where no property sets it: one block of HDFS. */
  public static final long BLOCK_BYTES = 128L << 20;

  static final Property REDUCES = Property.of("mapreduce.job.reduces", "mapred.reduce.tasks");
  static final Property MAX_SPLIT =
      Property.of("mapreduce.input.fileinputformat.split.maxsize", "mapred.max.split.size");
  static final Property MIN_SPLIT =
      Property.of("mapreduce.input.fileinputformat.split.minsize", "mapred.min.split.size");
  static final Property COMPRESS =
      Property.of("mapreduce.output.fileoutputformat.compress", "mapred.output.compress");
  static final Property CODEC =
      Property.of(
          "mapreduce.output.fileoutputformat.compress.codec", "mapred.output.compression.codec");
  static final Property SEPARATOR =
      Property.of(
          "mapreduce.output.textoutputformat.separator", "mapred.textoutputformat.separator");
  static final Property DELIMITER = Property.of("textinputformat.record.delimiter");

  static final List<Property> HONOURED =
      List.of(REDUCES, MAX_SPLIT, MIN_SPLIT, COMPRESS, CODEC, SEPARATOR, DELIMITER);

  private static final String CODECS = "org.apache.hadoop.io.compress.";

  private JobProperties() {}

  /** Returns the spec with its own properties applied. Applying them again changes nothing. */
  public static CountSpec apply(CountSpec spec) {
    Map<String, String> properties = spec.hadoopProperties();
    if (properties.isEmpty()) {
      return spec;
    }
    RefusedProperties.check(properties);
    CountSpec applied = agreed(spec, COMPRESS, compression(properties), Output.COMPRESSION);
    applied = agreed(applied, DELIMITER, DELIMITER.text(properties), Input.RECORD_DELIMITER);
    applied = agreed(applied, SEPARATOR, SEPARATOR.text(properties), Output.SEPARATOR);
    applied = agreed(applied, MAX_SPLIT, splitSize(properties), Sizing.SPLIT_SIZE);
    return agreed(applied, REDUCES, reducers(properties), Sizing.PARTITIONS);
  }

  /** The number of reducers that the properties ask for, if they do. */
  public static @Nullable Integer reducers(Map<String, String> properties) {
    Long reducers = REDUCES.number(properties);
    if (reducers == null) {
      return null;
    }
    if (reducers < 1) {
      throw invalid(REDUCES.name() + " must be at least 1: without reducers, nothing is summed");
    }
    return (int) Math.min(reducers, Integer.MAX_VALUE);
  }

  /** The size of a Mapper's splits in a file with such blocks, under a spec that was applied. */
  public static long splitSize(CountSpec spec, long blockBytes) {
    Long chosen = spec.getOrNull(Sizing.SPLIT_SIZE);
    return chosen == null || chosen.equals(splitSize(spec.hadoopProperties()))
        ? fitted(blockBytes, spec.hadoopProperties())
        : chosen;
  }

  private static @Nullable Long splitSize(Map<String, String> properties) {
    long size = fitted(BLOCK_BYTES, properties);
    return size == BLOCK_BYTES ? null : size;
  }

  /** Hadoop's rule: a block, cut down to the maximum, then raised to the minimum. */
  private static long fitted(long blockBytes, Map<String, String> properties) {
    long most = requireNonNullElse(MAX_SPLIT.number(properties), Long.MAX_VALUE);
    long least = Math.max(requireNonNullElse(MIN_SPLIT.number(properties), 1L), 1);
    return Math.max(Math.min(blockBytes, most), least);
  }

  private static @Nullable Compression compression(Map<String, String> properties) {
    Boolean compress = COMPRESS.flag(properties);
    if (compress == null) {
      return null;
    }
    if (!compress) {
      return Compression.None;
    }
    String codec = CODEC.text(properties);
    return switch (codec == null ? CODECS + "DefaultCodec" : codec.strip()) {
      case CODECS + "DefaultCodec", CODECS + "DeflateCodec" -> Compression.Deflate;
      case CODECS + "GzipCodec" -> Compression.Gzip;
      case CODECS + "BZip2Codec" -> Compression.Bzip2;
      case CODECS + "ZStandardCodec" -> Compression.Zstd;
      case CODECS + "SnappyCodec" -> Compression.Snappy;
      case CODECS + "Lz4Codec" -> Compression.Lz4;
      default ->
          throw invalid(
              "%s must be DefaultCodec, GzipCodec, BZip2Codec, ZStandardCodec, SnappyCodec or Lz4Codec, with %s in front"
                  .formatted(CODEC.name(), CODECS));
    };
  }

  private static <T> CountSpec agreed(
      CountSpec spec, Property property, @Nullable T value, Option<T> option) {
    if (value != null && spec.isSet(option) && !value.equals(spec.get(option))) {
      throw invalid(property.name() + " and " + option + " disagree: set only one");
    }
    return value == null ? spec : spec.with(option, value);
  }

  private static JobException invalid(String message) {
    return new JobException(Reason.InvalidSpec, message);
  }
}
