package io.wordmill.cli.job;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags that say what to count. One that is not given leaves the job file's value alone. */
public final class JobFlags {
  @Parameters(
      paramLabel = "PATH",
      description = "Files, directories and globs, local or hdfs://. - is standard input.")
  @Nullable List<String> paths;

  @Option(
      names = {"-f", "--filename"},
      paramLabel = "FILE",
      description = "Take the job from this WordCountJob. Flags override it.")
  @Nullable String file;

  @Mixin OutputFlags output = new OutputFlags();
  @Mixin TokenizerFlags tokenizer = new TokenizerFlags();

  @Option(
      names = "--encoding",
      paramLabel = "CHARSET",
      description = "The input's charset, such as GBK. The default is UTF-8.")
  @Nullable String encoding;

  @Option(
      names = "--on-malformed",
      paramLabel = "ACTION",
      description = "At bytes that are invalid in it: fail (the default) or replace.")
  Input.@Nullable OnMalformed onMalformed;

  @Option(
      names = "--json-field",
      paramLabel = "PATH",
      description = "Read JSON Lines, and count the text of this dotted path.")
  @Nullable String jsonField;

  @Option(names = "--partitions", paramLabel = "N", description = "The number of part files.")
  @Nullable Integer partitions;

  @Option(
      names = "--split-size",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      description = "Input per map task, such as 64Mi.")
  @Nullable Long splitSize;

  @Mixin PropertyFlags properties = new PropertyFlags();

  public Optional<String> file() {
    return Optional.ofNullable(file);
  }

  /** What the user should know about a flag that is valid, but seldom meant. */
  public Optional<String> caution() {
    return "\\t".equals(tokenizer.delimiter)
        ? Optional.of("--delimiter '\\t' splits at a backslash and a t; for a tab, use --tab")
        : Optional.empty();
  }

  /** The job that the flags alone describe. */
  public CountSpec alone() {
    return over(CountSpec.of(Input.of(List.of()), Output.STREAM));
  }

  public CountSpec over(CountSpec base) {
    Map<String, String> allProperties = new LinkedHashMap<>(base.hadoopProperties());
    allProperties.putAll(properties.values());
    return new CountSpec(
        over(base.input()),
        tokenizer.over(base.tokenizer()),
        output.over(base.output()),
        either(splitSize, base.splitSize()),
        either(partitions, base.partitions()),
        allProperties);
  }

  private Input over(Input base) {
    return new Input(
        requireNonNullElse(paths, base.paths()),
        requireNonNullElse(encoding, base.encoding()),
        requireNonNullElse(onMalformed, base.onMalformed()),
        either(jsonField, base.jsonField()),
        base.recordDelimiter());
  }

  static <T> @Nullable T either(@Nullable T flag, @Nullable T otherwise) {
    return flag != null ? flag : otherwise;
  }
}
