package io.wordmill.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which files to read, and how their bytes become text. */
public record Input(
    @JsonPropertyDescription(
            "Files, directories (read recursively) and globs. Names that start with _ or . are skipped.")
        @Required
        @Size(min = 1, max = Limits.INPUT_PATHS)
        List<String> paths,
    @JsonPropertyDescription("Any Java charset, such as GBK. A byte order mark overrides it.")
        @Default(DEFAULT_ENCODING)
        @Size(min = 1, max = 64)
        String encoding,
    @JsonPropertyDescription(
            "What bytes that are invalid in the encoding do: Fail the job, or Replace them with U+FFFD as Hadoop does.")
        @Default("Fail")
        OnMalformed onMalformed,
    @JsonPropertyDescription("Read JSON Lines, and count the text of this field (a dotted path).")
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String jsonField,
    @JsonPropertyDescription("Text that ends a record, in place of LF, CRLF and CR.")
        @Size(min = 1, max = Limits.OPTION_CHARS)
        @Nullable String recordDelimiter,
    @JsonPropertyDescription(
            "Globs for the names of files and directories to leave out, at any depth.")
        @Size(max = Limits.INPUT_PATHS)
        List<String> exclude) {

  public static final String DEFAULT_ENCODING = "UTF-8";

  /** The path that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  /** What to do with bytes that are invalid in the encoding. */
  public enum OnMalformed {
    Fail,
    Replace
  }

  public Input {
    paths = requireNonNullElse(paths, List.of());
    encoding = requireNonNullElse(encoding, DEFAULT_ENCODING);
    onMalformed = requireNonNullElse(onMalformed, OnMalformed.Fail);
    exclude = requireNonNullElse(exclude, List.of());
  }

  public static Input of(List<String> paths) {
    return new Input(paths, DEFAULT_ENCODING, OnMalformed.Fail, null, null, List.of());
  }
}
