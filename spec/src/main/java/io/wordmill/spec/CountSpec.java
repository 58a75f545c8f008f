package io.wordmill.spec;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a job's result. Constructors only fill in defaults, so that any stored
 * resource can be read; {@link SpecRules} says whether it can run.
 *
 * @param splitSize bytes of input per split, or null to choose from the input
 * @param partitions the number of part files, or null to choose from the input
 * @param hadoopProperties settings for Hadoop's client and for a user's Mapper
 */
public record CountSpec(
    Input input,
    Tokenizer tokenizer,
    Output output,
    @Nullable Long splitSize,
    @Nullable Integer partitions,
    Map<String, String> hadoopProperties) {

  public static CountSpec of(Input input, Output output) {
    return new CountSpec(input, Tokenizer.WHITESPACE, output, null, null, Map.of());
  }
}
