package io.wordmill.cli.job;

import io.wordmill.cli.flags.Arguments;
import io.wordmill.cli.flags.Flag;
import io.wordmill.cli.flags.Usage;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import java.util.LinkedHashMap;
import java.util.Map;

/** The flags that say what to count. One that is not given leaves the job file's value alone. */
public final class JobFlags {
  public static final Flag<String> FILE =
      Flag.text("-f --filename", "FILE", "Take the job from this WordCountJob. Flags override it.");
  public static final Flag<String> ENCODING =
      Flag.text("--encoding", "CHARSET", "The input's charset, such as GBK. The default is UTF-8.");
  public static final Flag<Input.OnMalformed> ON_MALFORMED =
      Flag.of(
          "--on-malformed",
          "ACTION",
          Input.OnMalformed.class,
          "At bytes that are invalid in it: fail (the default) or replace.");
  private static final Flag<String> JSON_FIELD =
      Flag.text("--json-field", "PATH", "Read JSON Lines, and count the text of this dotted path.");
  private static final Flag<String> EXCLUDE =
      Flag.repeated(
          "--exclude",
          "GLOB",
          String.class,
          "Leave out files and directories with such a name. May be repeated.");
  private static final Flag<Integer> PARTITIONS =
      Flag.number("--partitions", "The number of part files.");
  private static final Flag<Long> SPLIT_SIZE =
      Flag.size("--split-size", "Input per map task, such as 64Mi.");

  private JobFlags() {}

  public static Usage addTo(Usage usage) {
    usage.operands("PATH", "Files, directories and globs, local or hdfs://. - is standard input.");
    usage.flags(FILE);
    OutputFlags.addTo(usage);
    TokenizerFlags.addTo(usage);
    return usage.flags(
        EXCLUDE, ENCODING, ON_MALFORMED, JSON_FIELD, PARTITIONS, SPLIT_SIZE, PropertyFlags.DEFINE);
  }

  /** Speaks up about a value that is valid, but seldom meant. */
  public static void caution(Arguments given, Terminal terminal) {
    if ("\\t".equals(given.get(TokenizerFlags.DELIMITER))) {
      terminal.tell("wordmill: --delimiter '\\t' is a backslash and a t; for a tab, use --tab");
    }
  }

  public static CountSpec over(CountSpec base, Arguments given) {
    Map<String, String> properties = new LinkedHashMap<>(base.hadoopProperties());
    properties.putAll(PropertyFlags.of(given));
    return new CountSpec(
        over(base.input(), given),
        TokenizerFlags.over(base.tokenizer(), given),
        OutputFlags.over(base.output(), given),
        given.find(SPLIT_SIZE).orElse(base.splitSize()),
        given.find(PARTITIONS).orElse(base.partitions()),
        properties);
  }

  private static Input over(Input base, Arguments given) {
    return new Input(
        given.operands().isEmpty() ? base.paths() : given.operands(),
        given.find(ENCODING).orElse(base.encoding()),
        given.find(ON_MALFORMED).orElse(base.onMalformed()),
        given.find(JSON_FIELD).orElse(base.jsonField()),
        base.recordDelimiter(),
        given.all(EXCLUDE).isEmpty() ? base.exclude() : given.all(EXCLUDE));
  }
}
