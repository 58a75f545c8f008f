package io.wordmill.spec;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Refuses a spec that cannot run, or that has an option which would silently do nothing. */
public final class SpecRules {
  private SpecRules() {}

  /** Throws a {@link JobException} with {@link Reason#InvalidSpec} for the first broken rule. */
  public static void check(CountSpec spec) {
    checkInput(spec.input());
    checkTokenizer(spec.tokenizer());
    checkOutput(spec.output());
    require(
        spec.tokenizer().type() != Tokenizer.Type.Mapper || spec.input().jsonField() == null,
        "input.jsonField (--json-field) does not apply to a Mapper, which is given whole lines");
    require(
        !Input.STANDARD_INPUT.equals(spec.tokenizer().stopWords())
            || !spec.input().paths().contains(Input.STANDARD_INPUT),
        "standard input cannot be both the text and tokenizer.stopWords (--stop-words)");
    checkRange("map.splitSize (--split-size)", spec.splitSize(), 1, Long.MAX_VALUE);
    checkRange("reduce.partitions (--partitions)", spec.partitions(), 1, Limits.PARTITIONS);
  }

  private static void checkInput(Input input) {
    require(!input.paths().isEmpty(), "no input: name a file, a directory or a glob");
    require(!input.paths().contains(""), "an input path is empty");
    require(!input.exclude().contains(""), "a glob of input.exclude (--exclude) is empty");
    require(!"".equals(input.jsonField()), "input.jsonField (--json-field) is empty");
    require(!"".equals(input.recordDelimiter()), "input.recordDelimiter is empty");
    try {
      var _ = Charset.forName(input.encoding());
    } catch (IllegalArgumentException e) {
      throw new JobException(
          Reason.InvalidSpec,
          "unknown input.encoding (--encoding) "
              + input.encoding()
              + ": use a Java charset name, such as GBK or ISO-8859-1",
          e);
    }
  }

  private static void checkTokenizer(Tokenizer tokenizer) {
    checkNeededBy(
        Tokenizer.Type.Delimited, tokenizer, "delimiter (--delimiter)", tokenizer.delimiter());
    checkNeededBy(Tokenizer.Type.Regex, tokenizer, "pattern (--pattern)", tokenizer.pattern());
    checkNeededBy(
        Tokenizer.Type.Mapper, tokenizer, "mapperJar (--mapper-jar)", tokenizer.mapperJar());
    checkNeededBy(
        Tokenizer.Type.Mapper, tokenizer, "mapperClass (--mapper-class)", tokenizer.mapperClass());
    Integer fields = tokenizer.fields();
    checkRange("tokenizer.fields (--fields)", fields, 1, Limits.FIELDS);
    checkRange("tokenizer.skipFields (--skip-fields)", tokenizer.skipFields(), 0, Limits.FIELDS);
    checkRange("tokenizer.ngrams (--ngrams)", tokenizer.ngrams(), 1, Limits.NGRAMS);
    require(
        tokenizer.type() == Tokenizer.Type.Delimited
            || (fields == null && tokenizer.skipFields() == 0),
        "tokenizer.fields (--fields) and skipFields (--skip-fields) need the Delimited tokenizer");
    require(
        fields == null || tokenizer.skipFields() < fields,
        "tokenizer.skipFields (--skip-fields) must be less than fields (--fields), or nothing is counted");
    require(
        tokenizer.type() != Tokenizer.Type.Mapper || tokenizer.ngrams() == 1,
        "tokenizer.ngrams (--ngrams) does not apply to what a Mapper emits");
  }

  private static void checkOutput(Output output) {
    require(!"".equals(output.path()), "output.path (-o) is empty");
    checkRange("output.minCount (--min-count)", output.minCount(), 1, Limits.MIN_COUNT);
    checkRange("output.top (--top)", output.top(), 1, Limits.TOP);
    require(
        output.separator() == null || output.format() == Output.Format.Tsv,
        "output.separator needs the Tsv format");
  }

  private static void checkNeededBy(
      Tokenizer.Type type, Tokenizer tokenizer, String option, @Nullable String value) {
    if (tokenizer.type() == type) {
      require(
          value != null && !value.isEmpty(),
          "the " + type + " tokenizer needs tokenizer." + option);
    } else {
      require(
          value == null, "tokenizer." + option + " needs the " + type + " tokenizer (--tokenizer)");
    }
  }

  private static void checkRange(String option, @Nullable Number value, long least, long most) {
    if (value != null) {
      require(value.longValue() >= least, option + " must be at least " + least);
      require(value.longValue() <= most, option + " is past the limit of " + most);
    }
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new JobException(Reason.InvalidSpec, message);
    }
  }
}
